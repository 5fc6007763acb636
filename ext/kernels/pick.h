/* Picking out one group of a guess. Part of body.h. */

static TARGET int NAME(pick)(const uint16_t *labels, int label, const uint16_t *items, int count,
                             uint16_t *picked) {
    int size = 0, i = 0;
#if BYTES == 64 /* It can move the lanes of a mask together, if they have 32 bits. */
    for (; i < count; i += 16) {
        const __mmask32 left = count - i < 16 ? (1 << (count - i)) - 1 : 0xFFFF;
        const __mmask32 chosen = _mm512_mask_cmpeq_epi16_mask(
            left, _mm512_maskz_loadu_epi16(left, labels + i), _mm512_set1_epi16(label));
        const __m256i some = _mm512_castsi512_si256(_mm512_maskz_loadu_epi16(left, items + i));
        const __m512i packed = _mm512_maskz_compress_epi32(chosen, _mm512_cvtepu16_epi32(some));
        _mm256_storeu_si256((__m256i *)(picked + size), _mm512_cvtepi32_epi16(packed));
        size += __builtin_popcount(chosen);
    }
#else
    for (; i + 8 <= count; i += 8) {
        uint16_t eight[8];
        int chosen[8];
        for (int j = 0; j < 8; j++) eight[j] = items[i + j], chosen[j] = labels[i + j] == label;
        for (int j = 0; j < 8; j++) picked[size] = eight[j], size += chosen[j];
    }
    for (; i < count; i++) picked[size] = items[i], size += labels[i] == label;
#endif
    return size;
}
