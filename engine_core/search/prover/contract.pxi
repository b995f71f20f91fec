# What the prover asks of a game, beside search/negamax/contract.pxi. The compiler checks each
# signature against this file.
#
# A *value* is an exact result for the side to move, strictly within VALUE_LIMIT of zero. It must
# depend on the final position alone, not on the distance to it, and the game must have no cycles.
# plain.pxi, which serves users' games, shows how to do without either promise.
#
# Types
#
#   Node      a position inside a proof
#   Children  a node's children: their `count`, and for each index below it,
#               lower, upper  proven bounds on what the child is worth to the parent
#               same_side     whether the parent's player is to move there, since a child may lie
#                             several forced plies down
#               rank          higher is tried first
#   Game      has `bint game_bounds`. The prover clears it to confirm a result a second way, and
#             the game must then prune nothing but wins and losses that are a move away.
#
# Constants
#
#   MAX_PROOF_PLIES      the longest path of nodes
#   SHARED_PLIES         threads divide the work this near the root; below, subtrees are too small
#   SMALL_PROOF          the largest `proof_size` that fits a core's own cache
#   MEDIUM_PROOF         the largest that fits four times as much
#   RANKS_WHILE_WAITING  whether to call `rank_children` while table entries come from memory

from base.clock cimport Clock
from base.known cimport Known
from base.table cimport Table
from base.types cimport Move, ProofKey, Value, uint64_t

# List children that include a best one. Their bounds need only be of use in a test of beta, and
# the list may be left unfinished after a child whose lower bound reaches it.
ctypedef void (*Expand)(Game* game, const Node* node, Value beta, Children* children) noexcept nogil
cdef Expand check_expand = expand

# The same for an unfinished position and every beta, with a real move for each child.
ctypedef void (*ExpandRoot)(Game* game, const State* state, Children* children) noexcept nogil
cdef ExpandRoot check_expand_root = expand_root

# Prepare, and then give, each child's key. Keys may be equal only for positions of equal value.
ctypedef void (*KeyChildren)(const Game* game, Children* children) noexcept nogil
ctypedef ProofKey (*ChildKey)(const Children* children, int index) noexcept nogil
cdef KeyChildren check_key_children = key_children
cdef ChildKey check_child_key = child_key

# Fill in `rank`. The best child is the one with the smallest proof. No value rests on this.
ctypedef void (*RankChildren)(const Game* game, Children* children, Value beta) noexcept nogil
cdef RankChildren check_rank_children = rank_children

# A child as a node, just before it is searched; and the move that leads to a child of the root.
ctypedef void (*ChildNode)(const Children* children, int index, Node* child) noexcept nogil
ctypedef Move (*ChildMove)(const Game* game, const Children* children, int index) noexcept nogil
cdef ChildNode check_child_node = child_node
cdef ChildMove check_child_move = child_move

# A guess at log2 of the nodes that a proof takes.
ctypedef int (*ProofSize)(const Game* game, const State* state) noexcept nogil
cdef ProofSize check_proof_size = proof_size

# The length of the game that a value other than 0 stands for, if SCORES_COUNT_PLIES.
ctypedef int (*PliesToEnd)(const Game* game, const State* state, Value value) noexcept nogil
cdef PliesToEnd check_plies_to_end = plies_to_end

# Turn bounds on a child, for its side to move, into what holds for every position with its key,
# and back. They may be weakened. defaults/table_bounds.pxi leaves them as they are.
ctypedef void (*ConvertBounds)(
    const Children* children, int index, Value* lower, Value* upper
) noexcept nogil
cdef ConvertBounds check_bounds_for_table = bounds_for_table
cdef ConvertBounds check_bounds_from_table = bounds_from_table

# The rest change only the speed. A module includes defaults/NAME.pxi for each that its game lacks.

# Borrow the table and the clock, in a game whose hooks search. Return a guess at the value.
ctypedef Value (*BeginProof)(
    Game* game, const State* state, const Table* table, Clock* clock
) noexcept nogil
cdef BeginProof check_begin_proof = begin_proof

# Ask the job's source of known scores about a node below the root, and return whether it knows.
# If so, give the exact value. The prover asks within `known.plies` nodes of the root.
ctypedef bint (*KnownValue)(
    Game* game, const Known* known, const Node* node, Value* value
) noexcept nogil
cdef KnownValue check_known_value = known_value

# The nodes to spend on looking for a quick win or loss beside the main proof: see root.pxi.
ctypedef uint64_t (*QuickEndNodes)(const Game* game, const State* state) noexcept nogil
cdef QuickEndNodes check_quick_end_nodes = quick_end_nodes

# Habits, which habits.pxi explains and defaults/habits.pxi does without. A game that has them sets
# MAX_SCENES; MOST_SCENE_BITS, log2 of the most rows of weights, up to 13; LEAST_HABIT_PLIES; and
# LEAST_SHARED_HABIT_PLIES, from which threads share them.

# Sort a node's tests by size, from 0 to MAX_PROOF_PLIES. From LEAST_HABIT_PLIES on they use habits.
ctypedef int (*PliesToDecide)(const Children* children, Value beta) noexcept nogil
cdef PliesToDecide check_plies_to_decide = plies_to_decide

# Give a hash, mixed in its high bits, for each scene of the children's parent. Return how many.
ctypedef int (*ListScenes)(
    const Game* game, const Children* children, Value beta, uint64_t* hashes
) noexcept nogil
cdef ListScenes check_list_scenes = list_scenes

# A number under 64 for the move that leads to a child.
ctypedef int (*MoveSlot)(const Game* game, const Children* children, int index) noexcept nogil
cdef MoveSlot check_move_slot = move_slot

# `second_opinion` may reorder a node's children. second_opinion.pxi supplies it, and says what it
# needs in turn.

# Patterns, which defaults/patterns.pxi does without. A game that has them sets HAS_PATTERNS to 1,
# keeps its values within CLAIM_LIMIT, and defines `Pattern`: what the proof of a *claim*, that one
# player gets at least some value, depended on. The claim must hold wherever the pattern matches.
# Its first SCREENED_WORDS words, if any, are matched first. They should tell most misses quickly.

# How many of a Pattern's 64-bit words can be other than 0: from 3 to MAX_PATTERN_WORDS.
ctypedef int (*PatternWords)(const Game* game) noexcept nogil
cdef PatternWords check_pattern_words = pattern_words

# Give the pattern of a child whose bounds show that one player gets `needed` or more. Return the
# value that the pattern secures for that player, which may be less than the bounds do.
ctypedef Value (*ExplainBound)(
    const Game* game, const Children* children, int index, bint is_for_mover, Value needed,
    Pattern* pattern,
) noexcept nogil
cdef ExplainBound check_explain_bound = explain_bound

# Give the pattern under which no move that `expand` left out is better than those that it listed.
ctypedef void (*ExplainUnlistedMoves)(
    const Game* game, const Children* children, Pattern* pattern
) noexcept nogil
cdef ExplainUnlistedMoves check_explain_unlisted_moves = explain_unlisted_moves

# Give a pattern of one player's that matches only this node, whose value is known.
ctypedef void (*ExplainKnown)(
    const Game* game, const Node* node, bint is_for_mover, Pattern* pattern
) noexcept nogil
cdef ExplainKnown check_explain_known = explain_known

# Turn a child's pattern into one of the parent's, under which the move leads to such a child.
ctypedef void (*LiftPattern)(
    const Game* game, const Children* children, int index, bint is_for_parent, Pattern* pattern
) noexcept nogil
cdef LiftPattern check_lift_pattern = lift_pattern

# Make a pattern ask for all that another does too.
ctypedef void (*UnitePatterns)(Pattern* pattern, const Pattern* other) noexcept nogil
cdef UnitePatterns check_unite_patterns = unite_patterns

# After `key_children`: a hash that is equal for the positions among which a pattern is to serve;
# and the words that base/pattern_table.pxd matches one player's stored patterns against.
# A group has room for few patterns, so a job that has many to keep asks for `split` groups.
ctypedef uint64_t (*ChildGroup)(
    const Game* game, const Children* children, int index, bint split
) noexcept nogil
ctypedef void (*DescribeChild)(
    const Game* game, const Children* children, int index, bint is_for_mover,
    Pattern* fixed, Pattern* free,
) noexcept nogil
cdef ChildGroup check_child_group = child_group
cdef DescribeChild check_describe_child = describe_child

# Turn a child's pattern into the form that is stored, which may be a symmetric image, and back.
ctypedef Pattern (*ConvertPattern)(
    const Game* game, const Children* children, int index, const Pattern* given
) noexcept nogil
cdef ConvertPattern check_pattern_for_table = pattern_for_table
cdef ConvertPattern check_pattern_from_table = pattern_from_table
