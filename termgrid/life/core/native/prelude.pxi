# The C types and primitives that prelude.py describes. The vectors are GCC's and Clang's.

from cython import ccall, cclass, cfunc, exceptval, final, inline

ctypedef unsigned long long Word
ctypedef long long Id
ctypedef Py_ssize_t Index
ctypedef int Int
ctypedef unsigned char Byte
ctypedef double Real
ctypedef bint Flag
ctypedef void Void
ctypedef Word[:, ::1] WordRows
ctypedef Word[::1] Words
ctypedef unsigned int[::1] Ids
ctypedef long long[::1] Indices
ctypedef double[:, ::1] RealRows
ctypedef Word* WordPointer
ctypedef int* IntPointer
ctypedef unsigned char* BytePointer

cdef const bint COMPILED = 1
cdef const Index BOARD_VECTORS = 4

cdef extern from *:
    """
    #include <sys/mman.h>
    #ifdef MADV_POPULATE_WRITE
    #define POPULATE(start, size) madvise((void *)((start) & ~4095), size, MADV_POPULATE_WRITE)
    #else
    #define POPULATE(start, size)
    #endif
    /* Clang refuses to pass a vector from one of these clones, even to an inlined function. */
    #if !defined(__x86_64__) || !defined(__GLIBC__) || defined(__clang__)
    #define SIMD
    #elif __GNUC__ >= 12
    #define SIMD __attribute__((target_clones("arch=x86-64-v4", "avx2", "default")))
    #else
    #define SIMD __attribute__((target_clones("avx2", "default")))
    #endif
    typedef unsigned int Vector __attribute__((vector_size(32), aligned(1), may_alias));
    typedef unsigned short Shorts __attribute__((vector_size(16)));
    typedef unsigned long long TwoWords __attribute__((vector_size(16)));
    #define ROW(rows, row) ((void *)((rows).data + (row) * (rows).strides[0]))
    #define PREFETCH(rows, row) __builtin_prefetch(ROW(rows, row))
    #define VECTOR_BYTES(count) 32
    #define FIRST(value, ...) (value)
    #define LOAD(items, start, count) ((items)[start])
    #define STORE(items, start, count, value) ((items)[start] = (value))
    #define LOAD_VECTOR(bytes, start, count) (*(Vector *)((bytes) + (start)))
    #define STORE_VECTOR(bytes, start, count, value) (LOAD_VECTOR(bytes, start, count) = (value))
    #define NEW_BOARD() ((Vector[4]){0})
    #define NEW_LEAF() ((unsigned long long[4]){0})
    #define WIDEN(a, b, n) __builtin_convertvector((Shorts)(TwoWords){(a)[n], (b)[n]}, Vector)
    #define MIDDLE(v) ((Shorts){(v)[2], (v)[3], (v)[4], (v)[5]})
    #define NARROW(v, leaf, n) ((leaf)[n] = ((TwoWords)MIDDLE(v))[0])
    #ifdef __clang__
    #define SHUFFLE __builtin_shufflevector
    #else
    #define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (Vector){__VA_ARGS__})
    #endif
    #define LANES_UP(v) SHUFFLE((Vector){0}, v, 7, 8, 9, 10, 11, 12, 13, 14)
    #define LANES_DOWN(v) SHUFFLE(v, (Vector){0}, 1, 2, 3, 4, 5, 6, 7, 8)
    """
    ctypedef unsigned int Vector
    ctypedef Vector* VectorPointer "Vector *"
    void prefetch "PREFETCH"(WordRows, Index) noexcept
    void populate "POPULATE"(size_t, size_t) noexcept
    Index bit_count "__builtin_popcountll"(Word) noexcept
    Index lowest_bit "__builtin_ctzll"(Word) noexcept
    Index loads_for "FIRST"(Index) noexcept
    Index bytes_in_a_vector "VECTOR_BYTES"(Index) noexcept
    Word load "LOAD"(WordPointer, Index, Index) noexcept
    Int load_byte "LOAD"(BytePointer, Index, Index) noexcept
    Int load_int "LOAD"(IntPointer, Index, Index) noexcept
    Vector load_vector "LOAD_VECTOR"(BytePointer, Index, Index) noexcept
    void store "STORE"(WordPointer, Index, Index, Word) noexcept
    void store_byte "STORE"(BytePointer, Index, Index, Index) noexcept
    void store_int "STORE"(IntPointer, Index, Index, Index) noexcept
    void store_vector "STORE_VECTOR"(BytePointer, Index, Index, Vector) noexcept
    Word indices "FIRST"(Index, Index) noexcept
    Word total "FIRST"(Word) noexcept
    VectorPointer new_board "NEW_BOARD"() noexcept
    WordPointer new_leaf "NEW_LEAF"() noexcept
    WordPointer leaf_in "ROW"(WordRows, Index) noexcept
    Vector widen "WIDEN"(WordPointer, WordPointer, Index) noexcept
    void narrow "NARROW"(Vector, WordPointer, Index) noexcept
    Vector lanes_up "LANES_UP"(Vector) noexcept
    Vector lanes_down "LANES_DOWN"(Vector) noexcept

cdef WordPointer word_pointer(const Word[::1] array) noexcept:
    return <WordPointer>&array[0]

cdef IntPointer int_pointer(const int[::1] array) noexcept:
    return <IntPointer>&array[0]

cdef BytePointer byte_pointer(const unsigned char[::1] array) noexcept:
    return <BytePointer>&array[0]

cdef BytePointer bytes_of(const Word[::1] array) noexcept:
    return <BytePointer>&array[0]

cdef VectorPointer registers_in(Words memory, Index count) noexcept:
    return <VectorPointer>((<size_t>&memory[0] + 63) & ~63)  # aligned to a cache line

cdef Int accumulate(IntPointer items, Index start, Index count, Int carry) noexcept:
    cdef Index at
    for at in range(start, start + count):
        carry += items[at]
        items[at] = carry
    return carry
