# Habits: the moves that have lately worked in like positions are tried first. Part of prover.pxi.
#
# Such a move is likely to work again. Better still, its proof then runs along the last one's, and
# finds that one's entries in the table. Habits change nothing but the order.
#
# The game describes a node by its *scenes*, each the hash of a part of the board. A scene has a
# weight for every move, and a child's rank gains its move's weights in all the node's scenes.
# Each cutoff pulls the weights of its move up, and those of the other moves down.
#
# Threads whose habits differ would each build another proof of the same node, so in large tests
# they use the same weights, without locks: a lost update only changes the order. In small tests,
# which are most, each has its own and spares the traffic between the cores.

from libc.stdint cimport int8_t
from libc.stdlib cimport abs
from libc.string cimport memset

from base.bits cimport bit_length
from base.checks cimport check
from base.job cimport HABIT_BYTES
from base.types cimport Value, int64_t, uint64_t

cdef enum:
    FULL_WEIGHT = 127
    RANK_PER_WEIGHT = 256
    LEAST_SCENE_BITS = 5    # a proof that would get fewer rows is over before habits pay
    SIZE_OVER_BITS = 7      # a row for about every 2 ** 7 nodes
    EFFORT_UNIT = 256       # a doubling of a proof's nodes
    EFFORT_MEAN_OF = 16     # about so many proofs make up the usual effort

# Pulls, in 128ths of the way to a weight's limit.
cdef enum:
    PULL_WORKED = 18
    PULL_WORKED_LATE = 62  # after another move has failed
    PULL_FAILED = -75
    PULL_UNTRIED = -7
    PULL_PER_HALVING = 5   # more, for each halving of the usual nodes,
    MOST_HALVINGS = 3      # up to so many either way


cdef inline void clear_habits(Habits* habits, int proof_size) noexcept nogil:
    """A small proof uses few rows, so that clearing them takes no time to speak of."""
    cdef int bits = min(proof_size - SIZE_OVER_BITS, <int>MOST_SCENE_BITS)
    habits.rows = 1 << bits if bits >= LEAST_SCENE_BITS else 0
    check(habits.rows * MOVE_SLOTS <= HABIT_BYTES, "a game has too many rows of habits")
    if habits.rows != 0:
        memset(habits.weights, 0, habits.rows * MOVE_SLOTS)
        memset(habits.usual_effort, 0, sizeof(habits.usual_effort))


cdef inline bint find_scenes(Prover* prover, Frame* frame, Value beta) noexcept nogil:
    """Point the frame at its rows of weights. Return False where habits do not pay."""
    cdef int plies = plies_to_decide(&frame.children, beta)
    if prover.habits.rows == 0 or plies < LEAST_HABIT_PLIES:
        return False
    cdef int8_t* weights = &prover.habits.weights[0][0]
    if prover.team != NULL and plies >= LEAST_SHARED_HABIT_PLIES:
        weights = prover.team.habits
    cdef uint64_t hashes[MAX_SCENES]
    cdef int i
    frame.scene_count = list_scenes(&prover.game, &frame.children, beta, hashes)
    for i in range(frame.scene_count):
        frame.scenes[i] = weights + MOVE_SLOTS * (hashes[i] >> 50 & (prover.habits.rows - 1))
    return True


cdef inline int64_t habit_for(const Prover* prover, const Frame* frame, int index) noexcept nogil:
    cdef int i, total = 0, slot = move_slot(&prover.game, &frame.children, index)
    for i in range(frame.scene_count):
        total += frame.scenes[i][slot]
    return total * RANK_PER_WEIGHT


cdef inline void rank_by_habits(const Prover* prover, Frame* frame) noexcept nogil:
    cdef int i, index
    for i in range(frame.count):
        index = index_of(frame.candidates[i])
        frame.children.rank[index] += habit_for(prover, frame, index)
        frame.candidates[i] = candidate_of(index, frame.children.rank[index])


cdef inline void pull_habit(const Prover* prover, Frame* frame, int index, int pull) noexcept nogil:
    cdef int i, slot = move_slot(&prover.game, &frame.children, index)
    cdef int limit = FULL_WEIGHT if pull > 0 else -FULL_WEIGHT, share = abs(pull)
    cdef int8_t* weight
    for i in range(frame.scene_count):
        weight = &frame.scenes[i][slot]
        weight[0] += ((limit - weight[0]) * share + 64) >> 7


cdef void learn_from_cutoff(Prover* prover, Frame* frame, int place, int64_t nodes) noexcept nogil:
    """The candidate at this place has reached beta in so many nodes, and those before it failed."""
    cdef int* usual = &prover.habits.usual_effort[plies_to_decide(&frame.children, frame.beta)]
    cdef int saving = usual[0] - EFFORT_UNIT * bit_length(nodes)
    usual[0] -= saving // EFFORT_MEAN_OF
    cdef int most = EFFORT_UNIT * MOST_HALVINGS
    cdef int reward = PULL_WORKED if place == 0 else PULL_WORKED_LATE
    reward += PULL_PER_HALVING * min(max(saving, -most), most) // EFFORT_UNIT
    cdef int i, pull
    for i in range(frame.count):
        pull = PULL_FAILED if i < place else reward if i == place else PULL_UNTRIED
        pull_habit(prover, frame, index_of(frame.candidates[i]), pull)
