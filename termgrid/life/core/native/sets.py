"""Disjoint sets of indices, by union-find. Each set is named by its lowest member."""

import numpy as np
from numpy.typing import NDArray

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


def united(count: Index, some: Indices, others: Indices) -> NDArray[np.int64]:
    """Union each pair of `some` and `others`, and return the set of each of `count` members."""
    sets = np.arange(count)
    parents: Indices = sets.data
    index: Index
    for index in range(some.shape[0]):
        unite_sets(parents, some[index], others[index])
    for index in range(count):
        parents[index] = find_set(parents, index)
    return sets
