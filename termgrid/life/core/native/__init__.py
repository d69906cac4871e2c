"""Life's inner loops: typed Python, which Cython compiles at install and which also runs as is.

`hatch_build.py` joins these modules into one extension, with `prelude.pxi` in place of
`prelude.py`. So they import only each other and code outside Life, and their top-level names
must be distinct. Two conventions matter to the build:

- A constant annotated `Final[T]` becomes a C constant of type T.
- A C function whose name ends in `_simd` is compiled once for each x86-64 vector extension, and
  the loader picks the one that the processor has.
"""
