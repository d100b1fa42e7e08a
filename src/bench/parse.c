/* The names of cases, and their shapes. */
#include "bench/problem.h"
#include "tool/tool.h"

#include <ctype.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The variants that are words. Each sets a flag of the problem, or a count that follows it. */
static const struct {
    const char *word;
    const char *needs; /* what the routine must take; NULL if any will do */
    size_t field;
    int64_t least; /* of its count; -1 if it has none */
} variants[] = {{"right", "side", offsetof(problem, right), -1},
                {"upper", "uplo", offsetof(problem, upper), -1},
                {"unit", "diag", offsetof(problem, unit), -1},
                {"update", "beta", offsetof(problem, update), -1},
                {"apart", "apart", offsetof(problem, apart), -1},
                {"inplace", "inplace", offsetof(problem, in_place), -1},
                {"tiny", "a", offsetof(problem, tiny), -1},
                {"sparse", "a", offsetof(problem, sparse), -1},
                {"spiky", "a", offsetof(problem, spiky), -1},
                {"grouped", "grouped", offsetof(problem, grouped), -1},
                {"batch", "batch", offsetof(problem, batch), 1},
                {"incx", "incx", offsetof(problem, incx), 1},
                {"incy", "incy", offsetof(problem, incy), 1},
                {"pad", "ld", offsetof(problem, pad), 0},
                {"offset", NULL, offsetof(problem, offset), 0},
                {"strict", NULL, offsetof(problem, strict), -1},
                {"emulated", NULL, offsetof(problem, emulated), -1},
                {"mma", NULL, offsetof(problem, mma), -1},
                {"portable", NULL, offsetof(problem, portable), -1},
                {"host", NULL, offsetof(problem, on_host), -1},
                {"pinned", NULL, offsetof(problem, pinned), -1},
                {"auto", NULL, offsetof(problem, automatic), -1}};

static bool is_word(const char *text, size_t length, const char *word)
{
    return length == strlen(word) && !strncasecmp(text, word, length);
}

static bool read_transposes(problem *p, const char *text, size_t length)
{
    if (!length || (int)length != takes(p->routine, "transa") + takes(p->routine, "transb"))
        return false;
    for (size_t i = 0; i < length; i++) {
        const int letter = toupper((unsigned char)text[i]);
        if (!strchr(transposes_of(p->routine, p->type), letter))
            return false;
        p->op[i] = letter == 'N' ? PLAIN : letter == 'T' ? TRANSPOSED : CONJUGATE_TRANSPOSED;
    }
    return true;
}

static bool can_give(const problem *p, anyblas_type type)
{
    if (p->operation == CONVERT)
        return type <= ANYBLAS_BF16 && (is_complex(type) || !is_complex(p->type));
    if (p->operation == DOT)
        return p->type == ANYBLAS_F32 && type == ANYBLAS_F64;
    return takes(p->routine, "to") && is_half(p) && type == ANYBLAS_F32;
}

static bool read_result_type(problem *p, const char *text, size_t length)
{
    const char *rest = text;

    p->result_type = type_before(text, &rest);
    return p->result_type && rest == text + length && can_give(p, p->result_type);
}

static bool read_variant(problem *p, const char *text, size_t length)
{
    for (int i = 0; i < COUNT(variants); i++) {
        const size_t letters = strlen(variants[i].word);
        void *field = (char *)p + variants[i].field;
        char *end;

        if (strncasecmp(text, variants[i].word, letters) != 0 ||
            (variants[i].needs && !takes(p->routine, variants[i].needs)))
            continue;
        if (variants[i].least < 0)
            return *(bool *)field = length == letters;
        const int64_t count = *(int64_t *)field = strtoll(text + letters, &end, 10);
        return length > letters && end == text + length && count >= variants[i].least &&
               count <= MOST_ELEMENTS;
    }
    return strncasecmp(text, "to-", 3) ? read_transposes(p, text, length)
                                       : read_result_type(p, text + 3, length - 3);
}

static _Noreturn void refuse_variant(const problem *p, const char *text, size_t length)
{
    char list[512] = "";
    FILE *stream = fmemopen(list, sizeof list - 1, "w");

    if (!stream)
        die(EXIT_FAILURE, "there is no memory");
    if (takes(p->routine, "transa"))
        fprintf(stream, ", %s of the letters %s", takes(p->routine, "transb") ? "two" : "one",
                transposes_of(p->routine, p->type));
    for (anyblas_type type = ANYBLAS_F32; type <= ANYBLAS_BF16; type++)
        if (can_give(p, type))
            fprintf(stream, ", to-%s", type_letters(type));
    for (int i = 0; i < COUNT(variants); i++)
        if (!variants[i].needs || takes(p->routine, variants[i].needs))
            fprintf(stream, ", %s%s", variants[i].word, variants[i].least < 0 ? "" : "COUNT");
    fclose(stream);
    die(EXIT_USAGE, "%s%s has no variant \"%.*s\": it has %s", type_letters(p->type),
        p->routine->name, (int)length, text, list + 2);
}

static _Noreturn void refuse_name(const char *name)
{
    fprintf(stderr, "anyblas: there is no case \"%s\": use a type and a routine, from", name);
    for (const routine *r = routines; r->name; r++)
        fprintf(stderr, "%s[%s]%s", (r - routines) % 7 ? " " : "\n  ", r->types, r->name);
    fputs("\nbf16 goes wherever h does.\n", stderr);
    exit(EXIT_USAGE);
}

static void read_name(problem *p, const char *name)
{
    const char *rest = name;

    p->type = type_before(name, &rest);
    size_t length = strcspn(rest, "/");
    for (const routine *r = routines; p->type && r->name; r++)
        if (is_word(rest, length, r->name) && has_type(r, p->type))
            p->routine = r, p->operation = r->operation;
    if (!p->routine)
        refuse_name(name);
    p->op[A] = p->operation == TRANSPOSE ? TRANSPOSED : PLAIN;
    p->result_type = gives_index(p)                                 ? ANYBLAS_I64
                     : p->operation == NRM2 || p->operation == ASUM ? real_type(p->type)
                                                                    : p->type;
    for (rest += length; *rest++; rest += length) {
        length = strcspn(rest, "/");
        if (!read_variant(p, rest, length))
            refuse_variant(p, rest, length);
    }
    p->on_host |= p->pinned || p->automatic;
    if (p->automatic &&
        (p->pinned || p->strict || p->emulated || p->portable || p->mma || p->in_place))
        die(EXIT_USAGE, "auto does not go with pinned, strict, emulated, portable, mma or inplace");
    if ((p->strict && p->emulated) || (p->portable && p->mma))
        die(EXIT_USAGE, "strict does not go with emulated, nor portable with mma");
    if (p->in_place && (p->batch > 1 || p->pad || p->tiny || p->sparse || p->spiky))
        die(EXIT_USAGE, "inplace does not go with batch, pad, tiny, sparse or spiky");
}

static void read_shape(problem *p, const char *shape)
{
    static const char letters[] = "MNKLUW";
    int64_t *const sizes[] = {&p->m,     &p->n,     &p->k,
                              &p->below, &p->above, p->upper ? &p->above : &p->below};
    const char *at = shape;

    if (!*shape)
        die(EXIT_USAGE, "this case needs --shape %s", p->routine->shape);
    for (const char *letter = p->routine->shape;; letter += 2, at++) {
        char *end;
        const int64_t size = strtoll(at, &end, 10), least = strchr("LUW", *letter) ? 0 : 1;
        const bool is_number = end != at;

        at = end + strspn(end, " ");
        if (!is_number || size < least || tolower((unsigned char)*at) != letter[1])
            die(EXIT_USAGE, "the shape of %s is %s, with sizes from 1, not \"%s\"",
                p->routine->name, p->routine->shape, shape);
        if (size > MOST_ELEMENTS)
            die(EXIT_USAGE, "the shape %s has a size beyond the benchmark's limit of 2^31 - 1",
                shape);
        *sizes[strchr(letters, *letter) - letters] = size;
        if (!letter[1])
            return;
    }
}

bool read_problem(problem *p, const char *name, const char *shape)
{
    *p = (problem){.m = 1, .n = 1, .k = 1, .incx = 1, .incy = 1, .batch = 1};
    read_name(p, name);
    read_shape(p, shape);
    return lay_out(p);
}

problem parse_problem(const char *name, const char *shape)
{
    problem p;

    if (!read_problem(&p, name, shape))
        die(EXIT_USAGE,
            "the shape %s has an operand beyond the benchmark's limit of 2^31 - 1 elements", shape);
    return p;
}
