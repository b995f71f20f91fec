# Part of runtime.pyx: one thread's loop over the rows of a batch, without the GIL.

from libc.stdint cimport int16_t

cdef enum:
    SLICE_TIME = 20000000  # nanoseconds after which the rest of the rows go back to be shared out

# One position's answers. batch/answers.py has the same layout as a NumPy dtype.
cdef struct Answer:
    int64_t move
    int64_t nodes
    int16_t score
    int16_t depth
    int exact


cdef class Batch(Task):
    cdef object arrays
    cdef const uint8_t* records
    cdef size_t record_size
    cdef Answer* answers
    cdef int16_t* move_scores  # NULL unless each move is to be scored
    cdef size_t move_count
    cdef uint64_t earlier_nodes
    cdef bint had_memory

    cdef int last_depth  # 0 for solving
    cdef bint weak
    cdef bint wants_move

    def bind(self, records, answers, move_scores):
        self.arrays = records, answers, move_scores
        self.records = <const uint8_t*>address_of(records, 1)
        self.record_size = records.shape[1]
        self.answers = <Answer*>address_of(answers, sizeof(Answer))
        if move_scores is not None:
            self.move_scores = <int16_t*>address_of(move_scores, sizeof(int16_t))
            self.move_count = move_scores.shape[1]

    def solve(self, rows, bint weak, bint wants_move, bint are_alike):
        if not self.rules.has_prover:
            raise ValueError("this game has no prover")
        self.last_depth, self.weak, self.wants_move = 0, weak, wants_move
        self.job.has_many_kin = are_alike
        return self.work_through(rows)

    def search(self, rows, Settings settings, int depth):
        if not 1 <= depth <= MAX_DEPTH:
            raise ValueError("depth out of range")
        self.configure(settings)
        self.last_depth = depth
        return self.work_through(rows)

    @property
    def nodes(self):
        return self.earlier_nodes + shared_load(&self.job.clock.nodes)

    cdef size_t work_through(self, rows) except? 0:
        cdef const int64_t* indices = <const int64_t*>address_of(rows, sizeof(int64_t))
        cdef size_t done = 0, count = len(rows)
        cdef int64_t end = now() + SLICE_TIME
        self.had_memory = True
        self.begin()
        self.release_gil()
        while done < count and (done == 0 or now() < end):
            self.answer_row(indices[done])
            if self.is_broken_off():
                break
            done += 1
        self.regain_gil()
        self.finish(self.had_memory)
        return done

    cdef bint is_broken_off(self) noexcept nogil:
        return (
            shared_load(self.job.clock.cancel) != 0
            or <void*>self.error != <void*>None
            or not self.had_memory
            or self.job.clock.is_out_of_stack
        )

    cdef void answer_row(self, size_t row) noexcept nogil:
        cdef const uint8_t* record = self.records + row * self.record_size
        cdef Answer* answer = &self.answers[row]
        cdef int16_t* move_scores = self.move_scores + row * self.move_count
        cdef Clock* clock = &self.job.clock
        self.earlier_nodes += clock.nodes
        clock.nodes = clock.stopped = 0
        schedule_poll(clock)

        cdef Score score = self.rules.kernel.result(self.job.game, record)
        if score != ONGOING:
            answer.score, answer.exact = score, True
        elif self.last_depth == 0:
            self.solve_row(record, answer, move_scores)
        else:
            self.search_row(record, answer, move_scores)
        answer.nodes = clock.nodes

    cdef void solve_row(
        self, const uint8_t* record, Answer* answer, int16_t* move_scores
    ) noexcept nogil:
        cdef Value reach = 1 if self.weak else VALUE_LIMIT
        cdef Move moves[MAX_LEGAL_MOVES]
        cdef Score score
        cdef int i
        answer.exact = True
        if self.move_scores != NULL:
            for i in range(self.rules.kernel.moves(self.job.game, record, moves)):
                score = self.move_score(record, moves[i], -reach, reach)
                self.note_move(answer, move_scores, moves[i], score)
            return
        score = self.known_score(record)
        if score != ONGOING:
            self.answer_known(record, score, answer)
            return
        cdef Value value = self.value_within(record, -reach, reach)
        answer.score, answer.move = self.as_score(record, value), self.job.move
        if not self.wants_move:
            return
        # The prover's own choice depends on what other rows left in the table. The lowest of the
        # best moves is the same in every run.
        for i in range(self.rules.kernel.moves(self.job.game, record, moves)):
            if moves[i] < answer.move and (
                (self.weak and value < 0)
                or self.move_score(record, moves[i], value - 1, value) >= answer.score
            ):
                answer.move = moves[i]

    cdef Score known_score(self, const uint8_t* record) noexcept nogil:
        cdef const Known* known = &self.job.known
        if known.look_up == NULL or known.plies < 0:
            return ONGOING
        return known.look_up(known.data, record)

    cdef void answer_known(self, const uint8_t* record, Score score, Answer* answer) noexcept nogil:
        cdef Value reach = 1 if self.weak else VALUE_LIMIT
        cdef Move moves[MAX_LEGAL_MOVES]
        cdef int i
        answer.score = (score > 0) - (score < 0) if self.weak else score
        if not self.wants_move:
            return
        for i in range(self.rules.kernel.moves(self.job.game, record, moves)):
            if answer.move < 0 or moves[i] < answer.move:
                if self.move_score(record, moves[i], -reach, reach) >= answer.score:
                    answer.move = moves[i]

    cdef Value value_within(self, const uint8_t* record, Value alpha, Value beta) noexcept nogil:
        """The value, or the nearer end of the window if it lies outside."""
        self.job.record, self.job.alpha, self.job.beta = record, alpha, beta
        self.job.lower, self.job.upper = -VALUE_LIMIT, VALUE_LIMIT
        self.had_memory &= self.rules.kernel.prove(self.job)
        return max(alpha, min(self.job.lower, beta))

    cdef Score move_score(
        self, const uint8_t* record, Move move, Value alpha, Value beta
    ) noexcept nogil:
        """The score of a move for its maker; exact if its value lies within the window."""
        cdef uint8_t child[MAX_RECORD]
        cdef Value value
        self.rules.kernel.play(self.job.game, record, move, child)
        cdef Score score = self.rules.kernel.result(self.job.game, child)
        cdef int sign = 1 if child[0] == record[0] else -1
        if score == ONGOING:
            score = self.known_score(child)
        if score == ONGOING:
            value = self.value_within(
                child, min(sign * alpha, sign * beta), max(sign * alpha, sign * beta)
            )
            return self.as_score(record, sign * value)
        if self.weak:
            return sign * ((score > 0) - (score < 0))
        return score_of_move(score, sign > 0, self.rules.scores_count_plies)

    cdef Score as_score(self, const uint8_t* record, Value value) noexcept nogil:
        """A weak solve's score is just its sign."""
        return (value > 0) - (value < 0) if self.weak else self.rules.as_score(record, value)

    cdef void search_row(
        self, const uint8_t* record, Answer* answer, int16_t* move_scores
    ) noexcept nogil:
        """Search as a fresh engine would. A row with no finished iteration stays unscored."""
        self.table.next_generation(True)
        self.job.table = self.table.buckets
        self.job.record = record
        if self.move_scores != NULL:
            self.analyse_row(record, answer, move_scores)
            return
        cdef const Iteration* last = self.deepen_between(1, self.last_depth, NO_MOVE)
        if last != NULL:
            answer.move, answer.score = last.pv.moves[0], last.score
            answer.depth, answer.exact = last.depth, last.exact

    cdef void analyse_row(
        self, const uint8_t* record, Answer* answer, int16_t* move_scores
    ) noexcept nogil:
        """Deepen all the moves in step, each until its score is exact, as `analyse` does."""
        cdef Move moves[MAX_LEGAL_MOVES]
        cdef int i, still_open, count = self.rules.kernel.moves(self.job.game, record, moves)
        cdef const Iteration* last
        while count > 0 and answer.depth < self.last_depth:
            answer.depth += 1
            still_open = 0
            for i in range(count):
                last = self.deepen_between(answer.depth, answer.depth, moves[i])
                if last == NULL:
                    return
                if last.exact or answer.depth == self.last_depth:
                    self.note_move(answer, move_scores, moves[i], last.score)
                moves[still_open] = moves[i]
                still_open += not last.exact
            count = still_open
        answer.exact = count == 0

    cdef const Iteration* deepen_between(self, int first, int last, Move only_move) noexcept nogil:
        cdef Job* job = self.job
        job.first_depth, job.last_depth, job.only_move = first, last, only_move
        job.iteration_count = 0
        self.had_memory &= self.rules.kernel.deepen(job)
        return &job.iterations[job.iteration_count - 1] if job.iteration_count else NULL

    cdef void note_move(
        self, Answer* answer, int16_t* move_scores, Move move, Score score
    ) noexcept nogil:
        if <size_t>move < self.move_count:
            move_scores[move] = score
        if score > answer.score or (score == answer.score and move < answer.move):
            answer.move, answer.score = move, score


cdef uintptr_t address_of(array, size_t item_size) except? 0:
    if not array.flags.c_contiguous or array.itemsize != item_size:
        raise ValueError("an array of the batch has the wrong layout")
    return array.ctypes.data
