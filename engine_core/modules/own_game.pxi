# What the modules of users' games share: every search, over the rules included before this.
# python_game.pyi documents the interface.

from libc.stdlib cimport free
from libc.string cimport memcpy

from base.hashing cimport scramble
from base.job cimport Job
from base.results cimport NOT_FOUND, Result, find, index_all, result_for
from base.slots cimport address
from base.stack cimport give_back, resize
from base.types cimport ONGOING, Move, Value, int64_t, uint8_t, uint64_t

include "search/negamax/cautious.pxi"
include "search/kernel.pxi"
include "search/prover/plain.pxi"
include "search/prover/defaults/patterns.pxi"
include "search/prover/defaults/habits.pxi"
include "search/prover/prover.pxi"
include "search/prover/defaults/second_opinion.pxi"
include "search/retrograde/graph.pxi"


# Each job of such a game has a Game of its own, so that a failure of the rules can stop it.

cdef bint deepen_with_clock(Job* job) noexcept nogil:
    attach_clock(<Game*>job.game, &job.clock)
    return deepen(job)


cdef bint perft_with_clock(Job* job) noexcept nogil:
    attach_clock(<Game*>job.game, &job.clock)
    return perft(job)


cdef bint prove_with_clock(Job* job) noexcept nogil:
    attach_clock(<Game*>job.game, &job.clock)
    return narrow_bounds(job)


cdef int plies_of_value(const void* game, const uint8_t* record, Value value) noexcept nogil:
    """This may be asked in the middle of a proof, so it leaves the user's rules alone."""
    return plies_to_end(NULL, NULL, value)


exported.deepen = deepen_with_clock
exported.perft = perft_with_clock
exported.prove = prove_with_clock
exported.plies_to_end = plies_of_value


cdef int set_up(Game* game, parameters) except -1:
    cdef int64_t values[16]
    for i, parameter in enumerate(parameters[:16]):
        values[i] = parameter
    setup(game, values)
    return 0


cdef class Analysis:
    cdef Graph graph

    def __cinit__(self):
        if index_all(&self.graph.finder, NULL, 0) <= 0:
            raise MemoryError()

    def __dealloc__(self):
        cdef int i
        free(self.graph.finder.slots)
        for i in range(STACKS):
            free(self.graph.stacks[i].bytes)

    cdef read_root(self, parameters, record, State* state):
        set_up(&self.graph.game, parameters)
        attach_clock(&self.graph.game, &self.graph.clock)
        read_record(&self.graph.game, <const uint8_t*>address(record), state)

    def begin(self, parameters, record):
        cdef State state
        self.read_root(parameters, record, &state)
        arrive(&self.graph, &state)

    def advance(self, size_t steps):
        cdef int i
        if exported.needs_gil:
            walk_on(&self.graph, steps)
        else:
            with nogil:
                walk_on(&self.graph, steps)
        for i in range(STACKS):
            give_back(&self.graph.stacks[i])
        return self.graph.stacks[PATH].size > 0

    def play_out(self, parameters, record, uint64_t seed, row):
        cdef Result* met = <Result*>address(row)
        cdef const Game* game = &self.graph.game
        cdef Move moves[MAX_MOVES]
        cdef State states[2]
        cdef int ply, count
        self.read_root(parameters, record, &states[0])
        for ply in range(len(row)):
            if result(game, &states[ply % 2]) != ONGOING or self.graph.clock.stopped:
                return
            count = legal_moves(game, &states[ply % 2], moves)
            seed = scramble(seed)
            reach(game, &states[ply % 2], moves[seed % count], &states[1 - ply % 2])
            met[ply] = result_for(exact_key(game, &states[1 - ply % 2]), 1)

    def count_found(self, wanted):
        cdef const Result* each = <const Result*>address(wanted)
        cdef size_t i, count = 0
        for i in range(<size_t>len(wanted)):
            count += find(&self.graph.finder, results_of(&self.graph), each + i) != NOT_FOUND
        return count

    def take_results(self, results):
        cdef size_t size = self.graph.stacks[RESULTS].size
        cdef int i
        if memoryview(results).nbytes != size:
            raise ValueError("the array does not fit the results")
        for i in range(STACKS):
            if i != RESULTS:
                resize(&self.graph.stacks[i], 1)
        memcpy(address(results), results_of(&self.graph), size)

    @property
    def fault(self):
        return self.graph.fault

    @property
    def count(self):
        return count_results(&self.graph)

    @property
    def backlog(self):
        cdef size_t steps = self.graph.stacks[PATH].size // sizeof(Step)
        return steps + count_open(&self.graph) - self.graph.decided
