"""The vector kernels. kernels.h says what each field means."""

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t


cdef extern from "kernels.h" nogil:
    enum:
        LINE
        FEW
        SETS
        STEP
        PLANES
        BYTE_PLANES
        WEIGHT_PLANES
        COUNT_PLANES
        STRIP
        STRIP_WORDS
        MOST_PLACES
        MOST_TERMS
        LOSES
        ONE_TURN
        STRETCH_BYTES
        MOST_TABULATED
        CROWD_PLANES

    ctypedef struct Hit:
        int32_t lane
        uint16_t groups
        uint16_t crowded

    ctypedef struct Run:
        const uint8_t** rows
        int size
        bint wide
        size_t offset
        int lines
        int labels
        int least
        const uint16_t* weights
        int too_crowded

    ctypedef int (*Counter)(const Run* run, Hit* hits) noexcept nogil

    ctypedef struct Candidates:
        const uint8_t* rows[16]
        int32_t columns[16]
        int size
        bint wide
        uint16_t groups[16]
        uint16_t repeats[16]

    int SPACING(int labels)

    ctypedef struct Slice:
        uint64_t bits[8]

    ctypedef struct Probe:
        int32_t lane
        int32_t labels
        int32_t row
        const Slice* permitted
        Slice* also
        uint32_t bonus

    ctypedef struct Tier:
        int shared[2]
        int end
        uint32_t step

    ctypedef struct Sets:
        const uint8_t** rows
        const Slice* members
        int size
        const Tier* tiers
        int tier_count
        bint wide
        int labels
        int planes
        uint8_t* lines
        Slice* seen
        Slice* best
        int weight_planes
        Slice* weights
        Slice* heaviest

    ctypedef void (*Scorer)(const Sets* sets, const Probe* probes, int count) noexcept nogil

    ctypedef struct Demands:
        Slice counts[4]
        Slice unused
        Slice* required
        Slice* forbidden

    ctypedef struct Compared:
        const uint16_t* yes
        int count
        const uint16_t* letters
        int lone
        const uint16_t* telling
        const uint8_t* near
        int near_count

    ctypedef struct Comparison:
        const uint64_t* sets
        int length
        int guesses
        const Compared* answers
        int size
        const uint32_t* questions
        int question_count
        uint8_t* room
        uint64_t* planes

    ctypedef struct Places:
        uint64_t bits[4]

    ctypedef struct Confusions:
        const Compared* answers
        int size
        int slots
        Places everyone
        const Places* saying_yes
        const uint64_t* askers
        int length
        int guesses
        int splitters
        uint8_t* entries
        uint64_t* crowded

    ctypedef struct Trial:
        const int32_t* asked
        int count
        int need
        uint64_t* whole
        int shortfall
        int outsiders
        int pairs_read

    ctypedef struct Board:
        int places
        int symbols
        const uint8_t* lanes
        size_t stride
        int count

    ctypedef struct Survey:
        const uint16_t* answers
        int size
        const Board* board
        const uint8_t* codes
        const uint8_t* table
        size_t stride
        int lanes
        int labels
        const uint8_t* wins
        bint by_sizes
        uint16_t within_two, within_three, within_all
        int enough
        int limit
        uint32_t* listed
        int found
        int least
        int best
        int most

    ctypedef struct Kernels:
        void (*survey)(Survey* survey) noexcept nogil
        void (*rate)(
            const Survey* survey, float shift, float scale, int32_t* ratings
        ) noexcept nogil
        void (*reply_to)(const Board* board, const uint8_t* code, uint8_t* labels) noexcept nogil
        Counter count
        Scorer score
        bint (*permit)(
            const Demands* demands, const int32_t* asked, int count, Slice* permitted
        ) noexcept nogil
        int (*count_members)(const uint64_t* bits, int words) noexcept nogil
        void (*keep_in_any)(
            uint64_t* kept, const uint64_t** sets, int count, int words
        ) noexcept nogil
        int (*find_common)(const uint64_t** sets, int count, int at, int length) noexcept nogil
        void (*compare)(const Comparison* comparison) noexcept nogil
        void (*play_candidates)(Candidates* candidates) noexcept nogil
        int (*pick)(
            const uint16_t* labels, int label, const uint16_t* items, int count, uint16_t* picked
        ) noexcept nogil
        void (*histogram)(const Run* run, uint16_t* sizes) noexcept nogil
        void (*transpose)(
            const uint8_t* line, size_t stride, const uint16_t* answers, int size, uint8_t* copy
        ) noexcept nogil
        void (*fill_confusions)(const Confusions* table) noexcept nogil
        void (*count_shortfall)(const Confusions* table, Trial* trial) noexcept nogil

    void read_transposed(const uint8_t* copy, int lane, int size, uint16_t* labels)

    void prefetch "__builtin_prefetch"(const void* address)

    const Kernels* find_kernels(const char* name)  # only in optree._table, which holds the code
