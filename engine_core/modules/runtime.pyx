"""Python's side of every compiled game: its rules, the table, and one thread's job.

runtime.pyi documents the interface. Nothing here validates a position; `zerosum.games` does.
"""

from cpython.exc cimport PyErr_CheckSignals
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.pycapsule cimport PyCapsule_GetPointer
from cpython.pystate cimport PyThreadState
from libc.stdint cimport INT64_MAX, UINT64_MAX, uintptr_t
from libc.string cimport memset

from base.bits cimport shared_load, shared_store
from base.cpu cimport cpu_level
from base.job cimport USERS_EVALUATION, Iteration, Job, Kernel, Settings, ProverTeam
from base.known cimport Known, LookUp
from base.lemmas cimport BEYOND_ANY_EFFORT, LemmaLog
from base.platform cimport allocate_lines, free_lines, now, stack_end
from base.table cimport LAST_GENERATION, LEAST_BUCKETS, Bucket
from base.table cimport Table as Buckets
from base.types cimport (
    DECISIVE, MARGIN_WIN, MAX_DEPTH, MAX_LEGAL_MOVES, MAX_PLY, MAX_RECORD, NO_MOVE, ONGOING,
    VALUE_LIMIT, WIN, Move, Score, Value, int64_t, uint8_t, uint64_t
)
from base.clock cimport FIRST_POLL, VISIT_INTERVAL, Clock, schedule_poll

import numpy as np


cdef extern from "Python.h" nogil:
    PyThreadState* PyEval_SaveThread()
    void PyEval_RestoreThread(PyThreadState* thread)

cdef enum:
    MAX_PARAMETERS = 64
    STACK_RESERVE = 64 * 1024  # bytes below the deepest node, for the game's hooks and callbacks

ctypedef int64_t (*CompiledEvaluation)(const uint8_t* record) noexcept nogil

CONSTANTS = {
    "WIN": WIN,
    "DECISIVE": DECISIVE,
    "MARGIN_WIN": MARGIN_WIN,
    "MAX_DEPTH": MAX_DEPTH,
    "MAX_PLY": MAX_PLY,
    "VALUE_LIMIT": VALUE_LIMIT,
    "ONGOING": ONGOING,
    "NO_MOVE": NO_MOVE,
}


def supported_builds():
    return ["portable", "avx2", "avx512bw", "avx512"][:cpu_level() + 1]


def clock():
    return now()


cpdef Score score_of_move(Score score, bint keeps_turn, bint counts_plies) noexcept nogil:
    if counts_plies and abs(score) > DECISIVE:
        score -= 1 if score > 0 else -1
    return score if keeps_turn else -score


cdef void* allocate(size_t size) except NULL:
    cdef void* memory = PyMem_Malloc(size)
    if memory == NULL:
        raise MemoryError()
    return memory


cdef class Rules:
    cdef const Kernel* kernel
    cdef void* game
    cdef readonly bint scores_count_plies
    cdef object borrowed  # arrays whose addresses are among the parameters

    def __cinit__(self, kernel, parameters, bint is_margin=False):
        cdef int64_t values[MAX_PARAMETERS]
        cdef int i
        self.borrowed = parameters = tuple(parameters)
        if len(parameters) > MAX_PARAMETERS:
            raise ValueError(f"a game takes at most {MAX_PARAMETERS} parameters")
        memset(values, 0, sizeof(values))
        for i, parameter in enumerate(parameters):
            values[i] = parameter.ctypes.data if isinstance(parameter, np.ndarray) else parameter
        self.kernel = <Kernel*>PyCapsule_GetPointer(kernel, "zerosum.kernel")
        self.scores_count_plies = self.kernel.scores_count_plies and not is_margin
        self.game = memset(allocate(self.kernel.game_size), 0, self.kernel.game_size)
        self.kernel.setup(self.game, values)

    def __dealloc__(self):
        PyMem_Free(self.game)

    @property
    def has_prover(self):
        return self.kernel.prove != NULL

    def moves(self, bytes record not None):
        cdef Move moves[MAX_LEGAL_MOVES]
        return sorted([moves[i] for i in range(self.kernel.moves(self.game, record, moves))])

    def play(self, bytes record not None, move):
        cdef uint8_t child[MAX_RECORD]
        cdef int size = 0
        if 0 <= move < NO_MOVE:
            size = self.kernel.play(self.game, record, move, child)
        return child[:size] if size else None

    def result(self, bytes record not None):
        cdef Score score = self.kernel.result(self.game, record)
        return None if score == ONGOING else score

    def evaluate(self, bytes record not None):
        return self.kernel.evaluate(self.game, record)

    def key(self, bytes record not None):
        return self.kernel.key(self.game, record)

    def key_after(self, bytes record not None, Move move):
        return self.kernel.key_after(self.game, record, move)

    def proof_size(self, bytes record not None):
        return self.kernel.proof_size(self.game, record) if self.has_prover else None

    def score_of(self, bytes record not None, Value value):
        if self.kernel.prove == NULL:
            raise ValueError("this game has no prover")
        return self.as_score(record, value)

    cdef Score as_score(self, const uint8_t* record, Value value) noexcept nogil:
        cdef int sign = (value > 0) - (value < 0)
        if value == 0 or not self.scores_count_plies:
            return sign * MARGIN_WIN + value
        return sign * (WIN - self.kernel.plies_to_end(self.game, record, value))

    def task(self, record, table, cancel, deadline, node_limit, thread):
        return Task(self, record, table, cancel, deadline, node_limit, thread)


cdef class Table:
    cdef Buckets buckets
    cdef ProverTeam* team  # NULL until threads share a proof
    cdef readonly object words

    def __cinit__(self, size_t size):
        cdef size_t count = max(size // sizeof(Bucket), <size_t>LEAST_BUCKETS)
        self.words = np.empty((count + 1) * (sizeof(Bucket) // 8), np.uint64)
        cdef uintptr_t address = self.words.ctypes.data
        self.buckets.buckets = <Bucket*>(address + -address % sizeof(Bucket))
        self.buckets.bucket_count = count
        with nogil:
            self.wipe()  # also touches every page, which would otherwise stall the first search

    def __dealloc__(self):
        free_lines(self.team)

    cdef ProverTeam* join_team(self) except NULL:
        if self.team == NULL:
            self.team = <ProverTeam*>allocate_lines(sizeof(ProverTeam))
            if self.team == NULL:
                raise MemoryError()
            memset(self.team, 0, sizeof(ProverTeam))
        return self.team

    cdef void wipe(self) noexcept nogil:
        memset(self.buckets.buckets, 0, self.buckets.bucket_count * sizeof(Bucket))
        self.buckets.generation = self.buckets.oldest = 1

    def advance(self, bint forget):
        self.next_generation(forget)

    cdef void next_generation(self, bint forget) noexcept nogil:
        if self.buckets.generation == LAST_GENERATION:
            self.wipe()
        self.buckets.generation += 1
        if forget:
            self.buckets.oldest = self.buckets.generation


cdef class Flag:
    cdef uint64_t word

    def set(self):
        shared_store(&self.word, 1)

    def __bool__(self):
        return shared_load(&self.word) != 0


cdef class Task:
    cdef Job* job
    cdef Rules rules
    cdef Table table
    cdef bytes record
    cdef Flag cancel
    cdef object lemma_memory
    cdef object known_owner
    cdef object listener
    cdef object error
    cdef object evaluation
    cdef CompiledEvaluation compiled_evaluation
    cdef PyThreadState* thread  # NULL unless the work has given up the GIL
    cdef public object check

    def __cinit__(
        self, Rules rules not None, bytes record not None, Table table, Flag cancel not None,
        deadline=None, node_limit=None, int thread=0,
    ):
        self.rules, self.record, self.table, self.cancel = rules, record, table, cancel
        cdef Job* job = <Job*>allocate(sizeof(Job))
        self.job = job
        job.game = rules.game
        job.record = record
        if table is not None:
            job.table = table.buckets
        job.known = Known(NULL, NULL, 0)
        job.counts_plies = rules.scores_count_plies
        job.thread = thread
        job.team = NULL
        job.game_bounds = True
        job.stands_alone = job.has_many_kin = False
        job.started = now()
        job.iteration_count = job.leaves = 0
        job.lower, job.upper = -VALUE_LIMIT, VALUE_LIMIT
        job.move = NO_MOVE
        job.root_moves.length = 0
        job.lemma_log = LemmaLog(NULL, 0, 0, BEYOND_ANY_EFFORT)

        memset(&job.clock, 0, sizeof(Clock))
        job.clock.cancel = &cancel.word
        job.clock.deadline = INT64_MAX if deadline is None else deadline
        job.clock.node_limit = UINT64_MAX if node_limit is None else node_limit
        job.clock.poll_nodes = FIRST_POLL
        job.clock.last_poll = job.started
        job.clock.ply_size = rules.kernel.ply_size

    def __dealloc__(self):
        PyMem_Free(self.job)

    def attend(self, listener):
        self.listener = listener
        self.job.clock.visit = visit
        self.job.clock.visitor = <void*>self
        self.job.clock.next_visit = now() + VISIT_INTERVAL
        self.job.clock.wants_news = listener is not None

    def consult(self, size_t look_up, size_t data, owner, int plies):
        self.known_owner = owner
        self.job.known = Known(<LookUp>look_up, <const void*>data, plies)

    def evaluate_with(self, evaluation, size_t address):
        self.evaluation = evaluation
        self.compiled_evaluation = <CompiledEvaluation>address
        self.job.evaluate = evaluate_leaf
        self.job.evaluator = <void*>self
        self.job.clock.poll_nodes = 1  # a leaf may take milliseconds

    cdef run(self, bint (*work)(Job*) noexcept nogil):
        self.begin()
        self.release_gil()
        cdef bint had_memory = work(self.job)
        self.regain_gil()
        self.finish(had_memory)

    cdef begin(self):
        """Fit the work to the stack of this thread, which need not be the one that made it."""
        self.job.clock.stack_floor = stack_end() + STACK_RESERVE
        schedule_poll(&self.job.clock)
        if self.job.clock.is_out_of_stack:
            self.finish(True)

    cdef void release_gil(self) noexcept nogil:
        if not self.rules.kernel.needs_gil:
            self.thread = PyEval_SaveThread()

    cdef void regain_gil(self) noexcept nogil:
        """`with gil` alone crashes a daemon thread that outlives the interpreter. This ends it."""
        if self.thread != NULL:
            PyEval_RestoreThread(self.thread)
            self.thread = NULL

    cdef finish(self, bint had_memory):
        error, self.error, self.listener = self.error, None, None
        if self.check is not None:
            self.check()
        if error is not None:
            raise error
        if not had_memory:
            raise MemoryError()
        if self.job.clock.is_out_of_stack:
            raise RecursionError(
                "the search is too deep for what is left of this thread's stack: nest fewer "
                "searches, or call threading.stack_size(8 * 2**20) before threads start"
            )

    cdef require_search(self):
        if self.table is None or (
            self.check is None and self.rules.result(self.record) is not None
        ):
            raise ValueError("a search needs a table and a game that is not over")

    cdef configure(self, Settings settings):
        if settings.evaluation == USERS_EVALUATION and self.evaluation is None:
            raise ValueError("the settings ask for an evaluation that the task was not given")
        self.job.settings = settings

    def deepen(self, Settings settings, int first_depth, int last_depth, only_move):
        self.require_search()
        self.configure(settings)
        if not 1 <= first_depth <= last_depth <= MAX_DEPTH or self.job.iteration_count:
            raise ValueError("depths out of range")
        self.job.first_depth, self.job.last_depth = first_depth, last_depth
        self.job.only_move = NO_MOVE if only_move is None else only_move
        self.run(self.rules.kernel.deepen)

    def prove(self, int alpha, int beta, bint shared, bint stands_alone=False):
        self.require_search()
        if self.rules.kernel.prove == NULL:
            raise ValueError("this game has no prover")
        self.job.alpha, self.job.beta = alpha, beta
        self.job.team = self.table.join_team() if shared else NULL
        self.job.stands_alone = stands_alone
        self.run(self.rules.kernel.prove)

    def perft(self, int depth):
        if not 0 <= depth <= MAX_DEPTH:
            raise ValueError("depth out of range")
        self.job.last_depth = depth
        self.run(self.rules.kernel.perft)
        return self.job.leaves

    def forgo_game_bounds(self):
        self.job.game_bounds = False

    def halt(self):
        shared_store(&self.job.clock.halt, 1)

    @property
    def nodes(self):
        return shared_load(&self.job.clock.nodes)

    @property
    def forecast(self):
        return self.job.clock.forecast

    @property
    def stopped(self):
        return self.job.clock.stopped

    @property
    def met_long_line(self):
        return self.job.clock.met_long_line

    @property
    def move(self):
        return self.job.move

    @property
    def bounds(self):
        return self.job.lower, self.job.upper

    @property
    def proof(self):
        cdef Score lower = self.rules.score_of(self.record, self.job.lower)
        if self.job.upper == self.job.lower:
            return lower, lower, self.job.move
        return lower, self.rules.as_score(self.record, self.job.upper), self.job.move

    @property
    def root_moves(self):
        return [self.job.root_moves.moves[i] for i in range(self.job.root_moves.length)]

    def iterations(self):
        return [self.describe(&self.job.iterations[i]) for i in range(self.job.iteration_count)]

    cdef tuple describe(self, const Iteration* done):
        return (
            done.depth,
            done.score,
            done.exact,
            tuple([done.pv.moves[i] for i in range(done.pv.length)]),
            (
                done.nodes,
                done.finished - self.job.started,
                done.counters.cutoffs,
                done.counters.first_move_cutoffs,
                done.counters.probes,
                done.counters.hits,
            ),
        )


cdef Score evaluate_leaf(void* evaluator, int record_size) noexcept nogil:
    """Compiled code cannot raise. Where it fails, Python repeats the call for the exception."""
    cdef int64_t score = DECISIVE
    if (<Task>evaluator).compiled_evaluation != NULL:
        score = (<Task>evaluator).compiled_evaluation((<Task>evaluator).job.leaf)
    if not -DECISIVE < score < DECISIVE:
        (<Task>evaluator).regain_gil()
        score = evaluate_in_python(evaluator, record_size)
        (<Task>evaluator).release_gil()
    return score


cdef Score evaluate_in_python(void* evaluator, int record_size) noexcept with gil:
    cdef Task task = <Task>evaluator
    try:
        if task.error is None:
            return task.evaluation(task.job.leaf[:record_size])
    except BaseException as error:
        task.error = error
    task.job.clock.stopped = True
    return 0


cdef bint visit(void* visitor) noexcept nogil:
    (<Task>visitor).regain_gil()
    cdef bint must_stop = visit_in_python(visitor)
    (<Task>visitor).release_gil()
    return must_stop


cdef bint visit_in_python(void* visitor) noexcept with gil:
    """Run signal handlers and the listener. What they raise stops the job, and is raised after."""
    cdef Task task = <Task>visitor
    if task.error is not None:
        return True
    try:
        PyErr_CheckSignals()
        if task.listener is not None:
            task.listener()
    except BaseException as error:
        task.error = error
    return task.error is not None


include "modules/batch.pxi"
include "modules/solutions.pxi"
include "modules/plain.pxi"
include "modules/lemmas.pxi"
include "modules/stepping.pxi"
