/* Transposing a line of some rows, so that one guess's labels can be read eight at a time.
 * Part of body.h. Each square of 8 rows by 8 guesses is transposed within eight 64-bit lanes. */

INLINE void NAME(swap_corners)(longs *rows, const int side, uint64_t low_bytes) {
    _Pragma("GCC unroll 8") for (int i = 0; i < 8; i++) {
        if (i & side) continue;
        const longs differs = (rows[i] >> 8 * side ^ rows[i + side]) & low_bytes;
        rows[i] ^= differs << 8 * side;
        rows[i + side] ^= differs;
    }
}

static TARGET void NAME(transpose)(const uint8_t *line, size_t stride, const uint16_t *answers,
                                   int size, uint8_t *copy) {
    for (int first = 0; first < size; first += 8, copy += 8 * LINE)
        for (int part = 0; part < PARTS; part++) {
            longs rows[8];
            _Pragma("GCC unroll 8") for (int i = 0; i < 8; i++) {
                const uint8_t *row = line + answers[first + i < size ? first + i : first] * stride;
                __builtin_prefetch(row + LINE, 0, 2);
                rows[i] = ((const longs *)row)[part];
            }
            NAME(swap_corners)(rows, 4, 0x00000000FFFFFFFF);
            NAME(swap_corners)(rows, 2, 0x0000FFFF0000FFFF);
            NAME(swap_corners)(rows, 1, 0x00FF00FF00FF00FF);
            _Pragma("GCC unroll 8") for (int i = 0; i < 8; i++)
                ((longs *)(copy + i * LINE))[part] = rows[i];
        }
}
