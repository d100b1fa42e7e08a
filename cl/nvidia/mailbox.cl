/* Messages among the groups of one launch, which must all be running at once.
 *
 * A message has sixteen bytes, which are written and read as one: a value, a small number, and a
 * tag that no earlier message in that place has had. So it needs no fence, and no place is ever
 * cleared. */
#include "common/types.cl"

#define NUMBER_BITS 20

/* A wait of this many polls, which is seconds, means that some group is not running. */
#define MOST_POLLS (1 << 25)

typedef struct {
    ulong value, header;
} message;

INLINE void post(global field *place, ulong tag, uint number, ulong value)
{
    __asm__ volatile(
        "{ .reg .b128 m; mov.b128 m, {%1, %2}; st.relaxed.gpu.global.b128 [%0], m; }" ::"l"(place),
        "l"(value), "l"(tag << NUMBER_BITS | number));
}

INLINE message peek(global const field *place)
{
    ulong value, header;
    __asm__ volatile("{ .reg .b128 m; ld.relaxed.gpu.global.b128 m, [%2]; mov.b128 {%0, %1}, m; }"
                     : "=l"(value), "=l"(header)
                     : "l"(place));
    return (message){value, header};
}

/* Ends the launch with an error. */
INLINE void give_up(void)
{
    __asm__ volatile("trap;");
}

INLINE bool has_tag(message m, ulong tag)
{
    return !((m.header ^ tag << NUMBER_BITS) >> NUMBER_BITS);
}

INLINE uint number_in(message m)
{
    return m.header % (1 << NUMBER_BITS);
}

/* Waits for two messages, whose loads overlap. */
INLINE void receive_two(message got[2], global const field *first, global const field *second,
                        ulong tag)
{
    for (uint polls = 0;; polls++) {
        got[0] = peek(first), got[1] = peek(second);
        if (has_tag(got[0], tag) && has_tag(got[1], tag))
            return;
        if (polls == MOST_POLLS)
            give_up();
    }
}
