# builds: portable avx2 avx512
"""A window on the prover, for training its move ordering. Nodes are tuples of a Node's boards."""

include "games/connect4/layout_packed.pxi"
include "modules/connect4.pxi"

from libc.stdint cimport INT64_MAX
from libc.string cimport memset

from base.clock cimport Clock
from base.lanes cimport LANE_COUNT, Board, Lanes, store_lanes
from base.network cimport OCTETS
from base.platform cimport allocate_lines, free_lines
from base.table cimport LAST_GENERATION, LEAST_BUCKETS, Bucket, Table
from base.types cimport Value, int64_t, uint64_t

import numpy as np

cdef enum:
    STUDY_BUCKETS = 1 << 18


cdef class Study:
    cdef Prover* prover
    cdef Clock clock
    cdef uint64_t never
    cdef object borrowed

    def __cinit__(self, int width, int height, network):
        if not (4 <= width and 4 <= height and width * (height + 1) <= 64):
            raise ValueError("the board must be at least 4x4, and fit 64 bits")
        tables, no_bonuses = np.zeros(TABLES_SIZE, np.uint8), np.zeros(ROLES * BONUSES, np.int16)
        self.borrowed = network, tables, no_bonuses
        self.prover = <Prover*>allocate_lines(sizeof(Prover))
        if self.prover == NULL:
            raise MemoryError()
        memset(self.prover, 0, sizeof(Prover))
        cdef Table* table = &self.prover.table
        table.buckets = <Bucket*>allocate_lines(STUDY_BUCKETS * sizeof(Bucket))
        if table.buckets == NULL:
            raise MemoryError()
        table.generation = LAST_GENERATION  # so that the first proof wipes it
        self.prover.clock = &self.clock
        cdef int64_t[7] parameters = [
            width, height, 4, False, network.ctypes.data, tables.ctypes.data, no_bonuses.ctypes.data
        ]
        setup(&self.prover.game, parameters)

    def __dealloc__(self):
        if self.prover != NULL:
            free_lines(self.prover.table.buckets)
        free_lines(self.prover)

    def start(self):
        return 0, 0, 0, ~self.prover.game.cells, self.prover.game.bottom

    def network_for(self, int empty_count, int beta):
        return network_for(empty_count, beta)

    def children(self, tuple node, int beta):
        """(node, same side, rank, the network's inputs) for each child that may reach beta.

        There are none if a bound settles the node.
        """
        cdef Node child, parent = as_node(node)
        cdef Game* game = &self.prover.game
        cdef Frame* frame = &self.prover.frames[0]
        cdef int i, index
        expand(game, &parent, beta, &frame.children)
        if sift_by_bounds(frame, beta) >= beta:
            return []
        frame.children.last_tried[0] = frame.children.last_answer[0] = 0
        rank_children(game, &frame.children, beta)
        found = []
        for i in range(frame.count):
            index = index_of(frame.candidates[i])
            child_node(&frame.children, index, &child)
            found.append((
                (child.us, child.them, child.their_threats, child.last, child.options),
                frame.children.same_side[index] != 0,
                frame.children.rank[index],
                inputs_of(game, &frame.children, index),
            ))
        return found

    def prove(self, tuple node, int beta, uint64_t node_limit):
        """`prove`'s result from an empty table, or None at the limit, and the nodes it took."""
        cdef Node start = as_node(node)
        cdef Table* table = &self.prover.table
        if table.generation == LAST_GENERATION:
            memset(table.buckets, 0, STUDY_BUCKETS * sizeof(Bucket))
            table.generation = 0
        table.oldest = table.generation = table.generation + 1
        table.bucket_count = min(node_limit + LEAST_BUCKETS, <uint64_t>STUDY_BUCKETS)
        memset(&self.clock, 0, sizeof(Clock))
        self.clock.cancel = &self.never
        self.clock.deadline = INT64_MAX
        self.clock.node_limit = self.clock.next_poll = self.prover.give_up_at = node_limit
        self.prover.moot_ply = NOT_UNWINDING
        cdef Pattern pattern
        cdef Value value = prove(self.prover, &start, beta, 1, &pattern)
        return None if self.clock.stopped else value, self.clock.nodes


cdef Node as_node(tuple node):
    return Node(node[0], node[1], node[2], node[3], node[4])


cdef bytes inputs_of(const Game* game, const Children* children, int index):
    cdef Lanes octets[OCTETS]
    cdef Board lanes[LANE_COUNT]
    cdef uint64_t inputs[OCTETS]
    cdef int i, lane = index % LANE_COUNT
    describe_children(game, children, index - lane, children.beta, octets)
    for i in range(OCTETS):
        store_lanes(lanes, octets[i])
        inputs[i] = lanes[lane]
    return (<char*>inputs)[:sizeof(inputs)]
