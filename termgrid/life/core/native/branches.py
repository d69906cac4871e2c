"""HashLife's recursion: a square's future, from the futures of smaller squares."""

from termgrid.life.core.native.memo import Memo, TimeSlice
from termgrid.life.core.native.prelude import (
    COMPILED,
    Flag,
    Id,
    Void,
    Word,
    cclass,
    cfunc,
    exceptval,
    final,
    inline,
)
from termgrid.life.core.native.tables import NodeTable, east_of, inner_pair, pair, west_of


@final
@cclass
class BranchMemo(Memo):
    """Steps squares whose four quarters are branches, by way of their sixteen children.

    +----+----+----+----+
    | a0 | a1 | a2 | a3 |    Each 2x2 of children is a square, named here at its centre.
    +----p----q----r----+    Their nine results tile the middle, and make four squares in turn:
    | b0 | b1 | b2 | b3 |
    +----s----t----u----+        p q    q r    s t    t u
    | c0 | c1 | c2 | c3 |        s t    t u    v w    w x
    +----v----w----x----+
    | d0 | d1 | d2 | d3 |    The futures of these are the quarters of the result.
    +----+----+----+----+
    """

    below: Memo
    steps_twice: Flag  # whether the nine squares are stepped too, or only cropped to their centres

    def __init__(self, time: TimeSlice, nodes: NodeTable, below: Memo, steps_twice: Flag) -> None:
        super().__init__(time, nodes, cost=1)
        self.below = below
        self.steps_twice = steps_twice

    @cfunc
    @exceptval(-1, check=False)
    def compute(self, north: Word, south: Word) -> Id:
        a01: Word = self.nodes.north(west_of(north))
        b01: Word = self.nodes.south(west_of(north))
        c01: Word = self.nodes.north(west_of(south))
        d01: Word = self.nodes.south(west_of(south))
        a23: Word = self.nodes.north(east_of(north))
        b23: Word = self.nodes.south(east_of(north))
        c23: Word = self.nodes.north(east_of(south))
        d23: Word = self.nodes.south(east_of(south))
        a12: Word = inner_pair(a01, a23)
        b12: Word = inner_pair(b01, b23)
        c12: Word = inner_pair(c01, c23)
        d12: Word = inner_pair(d01, d23)
        if COMPILED and self.steps_twice:
            self._prepare_column(a01, b01, c01, d01)
            self._prepare_column(a12, b12, c12, d12)
            self._prepare_column(a23, b23, c23, d23)
        p: Id = self._first_half(a01, b01)
        q: Id = self._first_half(a12, b12)
        r: Id = self._first_half(a23, b23)
        s: Id = self._first_half(b01, c01)
        t: Id = self._first_half(b12, c12)
        u: Id = self._first_half(b23, c23)
        v: Id = self._first_half(c01, d01)
        w: Id = self._first_half(c12, d12)
        x: Id = self._first_half(c23, d23)
        return self._second_half(p, q, r, s, t, u, v, w, x)

    @cfunc
    @inline
    def _prepare_column(self, a: Word, b: Word, c: Word, d: Word) -> Void:
        self.below.prepare(a, b)
        self.below.prepare(b, c)
        self.below.prepare(c, d)

    @cfunc
    @inline
    @exceptval(-1, check=False)
    def _first_half(self, north: Word, south: Word) -> Id:
        if self.steps_twice:
            return self.below.future(north, south)
        return self.below.centre(north, south) if north | south else 0

    @cfunc
    @inline
    @exceptval(-1, check=False)
    def _second_half(self, p: Id, q: Id, r: Id, s: Id, t: Id, u: Id, v: Id, w: Id, x: Id) -> Id:
        pq: Word = pair(p, q)
        qr: Word = pair(q, r)
        st: Word = pair(s, t)
        tu: Word = pair(t, u)
        vw: Word = pair(v, w)
        wx: Word = pair(w, x)
        if COMPILED:
            self.below.prepare(pq, st)
            self.below.prepare(qr, tu)
            self.below.prepare(st, vw)
            self.below.prepare(tu, wx)
        nw: Id = self.below.future(pq, st)
        ne: Id = self.below.future(qr, tu)
        sw: Id = self.below.future(st, vw)
        se: Id = self.below.future(tu, wx)
        return self.nodes.intern(pair(nw, ne), pair(sw, se), 0, 0)
