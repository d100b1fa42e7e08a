/* Turning a routine's list of arguments into the words of a peer's call. */
#include "bench/runner.h"
#include "tool/tool.h"

#include <stdlib.h>
#include <string.h>

static void pass_address(operands *o, const void *address)
{
    o->arguments[o->argument_count++] = (intptr_t)address;
}

static void pass_integer(operands *o, int64_t value, convention style)
{
    int *kept = &o->integers[o->argument_count];

    *kept = (int)value;
    o->arguments[o->argument_count++] = style == FORTRAN ? (intptr_t)kept : (intptr_t)value;
}

/* `word` is a, b or c, with its suffixes. */
static void pass_operand(operands *o, const char *word, convention style)
{
    const int which = source_of(o->problem, *word - 'a');
    const operand *x = &o->problem->operands[which];

    pass_address(o, first_element(o, which));
    if (strchr(word, 't'))
        pass_integer(o, cuda_type(x->type), style);
    if (x->scheme != PACKED)
        pass_integer(o, x->ld, style);
    if (strchr(word, 's'))
        pass_integer(o, x->stride, style);
}

/* Returns false if `word` is not a size or a choice. */
static bool pass_named_integer(operands *o, const char *word, convention style)
{
    const problem *p = o->problem;
    const struct {
        const char *word;
        int64_t value;       /* for a choice, cuBLAS's */
        const char *letters; /* Fortran's for each value of a choice */
    } integers[] = {{"m", p->m, NULL},           {"n", p->n, NULL},
                    {"k", p->k, NULL},           {"below", p->below, NULL},
                    {"above", p->above, NULL},   {"width", p->below + p->above, NULL},
                    {"batch", p->batch, NULL},   {"layout", 0, "C"},
                    {"side", p->right, "LR"},    {"uplo", p->upper, "LU"},
                    {"diag", p->unit, "NU"},     {"transa", p->op[A], "NTC"},
                    {"transb", p->op[B], "NTC"}, {"N", PLAIN, "NTC"}};

    for (int i = 0; i < COUNT(integers); i++) {
        if (strcmp(word, integers[i].word) != 0)
            continue;
        if (style == FORTRAN && integers[i].letters)
            pass_address(o, integers[i].letters + integers[i].value);
        else
            pass_integer(o, integers[i].value, style);
        return true;
    }
    return false;
}

static void pass(operands *o, const char *word, convention style)
{
    const problem *p = o->problem;
    const struct {
        const char *word;
        double value;
    } scalars[] = {{"alpha", p->alpha}, {"beta", p->beta}, {"cosine", COSINE}, {"sine", SINE}};

    for (int i = 0; i < COUNT(scalars); i++)
        if (!strcmp(word, scalars[i].word)) {
            pass_address(o, keep_scalar(o, i, scalars[i].value));
            return;
        }
    if (!strcmp(word, "param"))
        pass_address(o, rotm_param(p->type));
    else if (!strcmp(word, "result"))
        pass_address(o, gives_index(p) ? (void *)&o->index : (void *)&o->number);
    else if (!strcmp(word, "pivots") || !strcmp(word, "info"))
        pass_address(o, o->memory[*word == 'p' ? PIVOTS : INFO]);
    else if (strchr("abc", *word) && !word[1 + strspn(word + 1, "ts")])
        pass_operand(o, word, style);
    else if (!pass_named_integer(o, word, style))
        die(EXIT_FAILURE, "%s has an unknown argument, \"%s\"", p->routine->name, word);
}

void bind_arguments(operands *o, const char *list, convention style)
{
    for (size_t length; *(list += strspn(list, " ")); list += length) {
        char word[16];

        length = strcspn(list, " ");
        snprintf(word, sizeof word, "%.*s", (int)length, list);
        pass(o, word, style);
    }
}
