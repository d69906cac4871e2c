"""Disjoint sets of indices, by union-find. Each set is named by its lowest member."""

from termgrid.life.core.native.prelude import Index, Indices, Void, cfunc, inline


@cfunc
@inline
def find_set(parents: Indices, member: Index) -> Index:
    while parents[member] != member:
        parents[member] = parents[parents[member]]
        member = parents[member]
    return member


@cfunc
@inline
def unite_sets(parents: Indices, one: Index, other: Index) -> Void:
    one = find_set(parents, one)
    other = find_set(parents, other)
    parents[max(one, other)] = min(one, other)
