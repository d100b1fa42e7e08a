# The layers and their rules, for check-layers. It reads records of these kinds:
#
#     public FUNCTION    object OBJECT    defines OBJECT SYMBOL    uses OBJECT SYMBOL
#     file FILE          includes FILE HEADER                      problem SENTENCE

BEGIN {
    # Lowest first. Folders that a comma joins are siblings, and know nothing of each other.
    order("base call cpu,opencl route lapack api,dropin command", level)
    # The parts of src/opencl. `top` is the files in that folder itself.
    order("runtime gemm ops transfer tune top", opencl_level)
}

function order(list, levels,    groups, names, i, j) {
    for (i = split(list, groups, " "); i; i--)
        for (j = split(groups[i], names, ","); j; j--)
            levels[names[j]] = i
}

# cl/ and the object that is generated from it belong to the OpenCL runtime.
function in_tree(path) {
    return path ~ /^cl\/|^([^\/]*-)?kernels\.l?o$/ ? "src/opencl/runtime/kernels" : path
}

function layer_of(path,    parts) {
    if (split(in_tree(path), parts, "/") < 3 || parts[1] != "src")
        return ""
    return parts[2] ~ /^(tool|verify|bench)$/ ? "command" : parts[2]
}

function opencl_part_of(path,    parts) {
    return split(in_tree(path), parts, "/") > 3 ? parts[3] : "top"
}

function has_layer(path) {
    return layer_of(path) in level && (layer_of(path) != "opencl" || opencl_part_of(path) in opencl_level)
}

# Why `user` may not use `owner`, or "" if it may. `symbol` is "" for an include.
function objection(user, owner, symbol,    from, to) {
    from = layer_of(user)
    to = layer_of(owner)
    if (!has_layer(owner))
        return "which is in no layer"
    if (owner ~ /^cl\// && from != "opencl")
        return "which is for src/opencl alone"
    if (from == "opencl" && to == "opencl")
        return opencl_level[opencl_part_of(owner)] > opencl_level[opencl_part_of(user)] ? "a higher layer" : ""
    if (from == to)
        return ""
    if (level[to] > level[from])
        return "a higher layer"
    if (symbol in public && level[from] >= level["api"])
        return ""
    if (from == "command")
        return "which is not public"
    return level[to] == level[from] ? "a sibling layer" : ""
}

function report(sentence) {
    print sentence
    violations++
}

# The preloaded stubs and the C that they call are in a cycle by nature.
function must_be_acyclic(object) {
    return layer_of(object) != "command" && object !~ /^src\/dropin\/preload\/(.*-)?stubs\.l?o$/
}

# Several libraries may each define a symbol. Its use is wrong only if every definition is.
function check_use(user, symbol,    candidates, count, allowed, why, i) {
    count = split(owners[symbol], candidates, " ")
    for (i = 1; i <= count; i++) {
        why = objection(user, candidates[i], symbol)
        allowed += why == ""
        if (must_be_acyclic(user) && must_be_acyclic(candidates[i])) {
            calls[user, candidates[i]] = calls[user, candidates[i]] " " symbol
            reaches[user, candidates[i]] = 1
        }
    }
    if (count && !allowed)
        report(user " uses " symbol " of " candidates[count] ", " why)
}

# Warshall's closure. A call is part of a cycle if the callee reaches the caller.
function check_cycles(    i, j, k) {
    for (k = 1; k <= object_count; k++)
        for (i = 1; i <= object_count; i++)
            if ((objects[i], objects[k]) in reaches)
                for (j = 1; j <= object_count; j++)
                    if ((objects[k], objects[j]) in reaches)
                        reaches[objects[i], objects[j]] = 1
    for (i = 1; i <= object_count; i++)
        for (j = 1; j <= object_count; j++)
            if ((objects[i], objects[j]) in calls && (objects[j], objects[i]) in reaches)
                report(objects[i] " is in a cycle: it uses" calls[objects[i], objects[j]] " of " objects[j])
}

$1 == "public" { public[$2] = 1 }
$1 == "object" { objects[++object_count] = $2 }
$1 == "defines" { owners[$3] = owners[$3] " " $2 }
$1 == "uses" && has_layer($2) { users[++use_count] = $2; used[use_count] = $3 }
$1 == "file" && !has_layer($2) { report($2 " is in no layer") }
$1 == "includes" && has_layer($2) && objection($2, $3, "") != "" {
    report($2 " includes " $3 ", " objection($2, $3, ""))
}
$1 == "problem" { report(substr($0, length("problem ") + 1)) }

END {
    if (!object_count)
        report("there are no objects to check")
    for (use = 1; use <= use_count; use++)
        check_use(users[use], used[use])
    check_cycles()
    exit violations > 0
}
