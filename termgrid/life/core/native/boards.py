"""HashLife's base case for two states: a board of four 16x16 leaves, stepped bit-parallel.

A board is 32 lanes of 32 bits, a lane for each row. The rows are interleaved across its vectors,
so that the rows above and below are in the same lanes of the adjacent vectors:

    vector 0:   rows 0  4  8 12 | 16 20 24 28
    vector 1:        1  5  9 13 | 17 21 25 29        A leaf's sixteen rows of 16 bits are stored
    vector 2:        2  6 10 14 | 18 22 26 30        in the same order, a word for each vector.
    vector 3:        3  7 11 15 | 19 23 27 31

Each step makes one more ring at the board's edge invalid, so the centre stays valid for 8 steps.
"""

from typing import Final

from termgrid.life.core.native.bits import Circuit, life_formula, run_gates, set_inputs
from termgrid.life.core.native.layout import TILE_SIDE
from termgrid.life.core.native.memo import Memo, TimeSlice
from termgrid.life.core.native.prelude import (
    BOARD_VECTORS,
    Id,
    Index,
    Vector,
    VectorPointer,
    Void,
    Word,
    WordPointer,
    cclass,
    cfunc,
    exceptval,
    final,
    inline,
    lanes_down,
    lanes_up,
    leaf_in,
    narrow,
    new_board,
    new_leaf,
    widen,
)
from termgrid.life.core.native.tables import NodeTable, east_of, west_of

_GATES_PER_WORK: Final[Index] = 64


@final
@cclass
class BoardMemo(Memo):
    """Steps a 32x32 board by up to eight generations, alternating between two circuits."""

    first: Circuit
    second: Circuit  # differs from `first` only under B0
    generations: Index

    def __init__(
        self,
        time: TimeSlice,
        leaves: NodeTable,
        first: Circuit,
        second: Circuit,
        generations: Index,
    ) -> None:
        super().__init__(time, leaves, cost=1 + generations * first.gate_count // _GATES_PER_WORK)
        self.first = first
        self.second = second
        self.generations = generations

    @cfunc
    @exceptval(-1, check=False)
    def compute(self, north: Word, south: Word) -> Id:
        return _step_board_simd(self, north, south, self.generations)

    @cfunc
    @exceptval(-1, check=False)
    def centre(self, north: Word, south: Word) -> Id:
        return _step_board_simd(self, north, south, 0)


@cfunc
@exceptval(-1, check=False)
def _step_board_simd(memo: BoardMemo, north: Word, south: Word, generations: Index) -> Id:
    nw: WordPointer = leaf_in(memo.nodes.words, west_of(north))
    ne: WordPointer = leaf_in(memo.nodes.words, east_of(north))
    sw: WordPointer = leaf_in(memo.nodes.words, west_of(south))
    se: WordPointer = leaf_in(memo.nodes.words, east_of(south))
    board: VectorPointer = new_board()
    part: Index
    step: Index
    for part in range(BOARD_VECTORS):
        board[part] = widen(nw, sw, part) | widen(ne, se, part) << TILE_SIDE
    if memo.first.gate_count:
        for step in range(generations):
            _step_by_circuit(board, memo.second if step % 2 else memo.first)
    else:
        for _ in range(generations):
            _step_life(board)
    leaf: WordPointer = new_leaf()
    for part in range(BOARD_VECTORS):
        centred: Vector = board[part] >> TILE_SIDE // 2
        narrow(centred, leaf, part)
    return memo.nodes.intern(leaf[0], leaf[1], leaf[2], leaf[3])


@cfunc
@inline
def _step_life(board: VectorPointer) -> Void:
    stepped: VectorPointer = new_board()
    turn: Index
    part: Index
    for turn in range(BOARD_VECTORS):
        # Moving lanes is slow, so the two vectors that the next step moves are finished first.
        part = (turn + BOARD_VECTORS - 1) % BOARD_VECTORS
        n: Vector = board[part - 1] if part else lanes_up(board[BOARD_VECTORS - 1])
        row: Vector = board[part]
        s: Vector = board[part + 1] if part + 1 < BOARD_VECTORS else lanes_down(board[0])
        stepped[part] = life_formula(n << 1, n, n >> 1, row << 1, row, row >> 1, s << 1, s, s >> 1)
    for part in range(BOARD_VECTORS):
        board[part] = stepped[part]


@cfunc
@inline
def _step_by_circuit(board: VectorPointer, circuit: Circuit) -> Void:
    registers: VectorPointer = circuit.registers
    part: Index
    for part in range(BOARD_VECTORS):
        n: Vector = board[part - 1] if part else lanes_up(board[BOARD_VECTORS - 1])
        row: Vector = board[part]
        s: Vector = board[part + 1] if part + 1 < BOARD_VECTORS else lanes_down(board[0])
        set_inputs(registers, part, n << 1, n, n >> 1, row << 1, row, row >> 1, s << 1, s, s >> 1)
    run_gates(circuit, board)
