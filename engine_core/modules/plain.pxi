# Part of runtime.pyx: `solve` and `solve_moves` without any option. They give what the general path
# through `Call` does, which costs several times as much as a lookup or an easy proof.

from cpython.pythread cimport PyThread_get_thread_ident


cdef class PlainSolver(Batch):
    cdef readonly object game
    cdef readonly bint is_running
    cdef SolutionMaker maker
    cdef object book_entry  # None without a book
    cdef int least_empty    # The book has no position with fewer empty cells.
    cdef int64_t started
    cdef int empty          # cells of the position that is being solved
    cdef dict fields        # of solutions. They depend only on that, the score and the move.

    def serve(self, game, SolutionMaker maker not None, book_entry, int least_empty):
        self.game, self.maker, self.fields = game, maker, {}
        self.book_entry, self.least_empty = book_entry, least_empty
        self.job.stands_alone, self.weak = True, False

    def solve_one(self, bytes record not None, size_t main_thread):
        if self.rules.kernel.result(self.job.game, record) != ONGOING:
            return None
        self.prepare(record, main_thread)
        if self.job.known.plies >= 0 and (entry := self.book_entry(record)) is not None:
            return self.solution(record, entry[0], entry[1])
        cdef const uint8_t* cells = record
        self.enter()
        cdef Value value = self.value_within(cells, -VALUE_LIMIT, VALUE_LIMIT)
        self.leave()
        return self.solution(record, self.rules.as_score(record, value), self.job.move)

    def solve_each(self, bytes record not None, size_t main_thread, solutions):
        self.prepare(record, main_thread)
        self.job.known.plies -= 1
        cdef const uint8_t* cells = record
        cdef Score score
        cdef Move moves[MAX_LEGAL_MOVES]
        cdef int i
        try:
            for i in range(self.rules.kernel.moves(self.job.game, cells, moves)):
                self.enter()
                score = self.move_score(cells, moves[i], -VALUE_LIMIT, VALUE_LIMIT)
                self.leave()
                self.is_running = True  # A signal's handler may run while a solution is made.
                solutions[moves[i]] = self.solution(record, score, moves[i])
        finally:
            self.is_running = False

    cdef prepare(self, bytes record, size_t main_thread):
        cdef const uint8_t* cells = record
        cdef int i, empty = 0
        for i in range(1, len(record)):
            empty += cells[i] == 0
        self.empty = empty
        self.job.known.plies = -1 if self.book_entry is None else empty - self.least_empty
        self.table.next_generation(True)
        self.job.table = self.table.buckets
        self.started = self.job.clock.last_poll = now()
        self.job.clock.nodes = 0
        self.job.clock.next_visit = self.started + VISIT_INTERVAL
        # Only the main thread can notice Ctrl-C.
        self.job.clock.visit = NULL
        if <size_t>PyThread_get_thread_ident() == main_thread:
            self.job.clock.visit, self.job.clock.visitor = visit, <void*>self

    cdef enter(self):
        self.job.clock.stopped = self.job.clock.is_out_of_stack = False
        self.begin()
        self.is_running = self.had_memory = True
        self.release_gil()

    cdef leave(self):
        self.regain_gil()
        self.is_running = False
        self.finish(self.had_memory)

    cdef solution(self, record, Score score, Move move):
        """Present what has been found since the last one."""
        cdef int64_t started = self.started
        cdef uint64_t nodes = self.job.clock.nodes
        self.started, self.job.clock.nodes = now(), 0
        key = (<int64_t>score * 256 + self.empty) * 256 + move
        cdef dict fields = self.fields.get(key)
        if fields is None:
            fields = self.fields[key] = self.maker.fields(self.game, record, score, (move,), False)
        return self.maker.finish(fields.copy(), nodes, (self.started - started) / 1e6)
