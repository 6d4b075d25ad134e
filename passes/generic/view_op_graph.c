// view-op-graph: the IR as a Graphviz graph. Ops and block arguments are nodes, blocks and ops with
// regions are clusters; uses are solid edges, branches dashed and block references dotted.
#include <stdio.h>
#include <weir/internal/ir.h>
#include <weir/internal/output_file.h>
#include <weir/passes.h>

typedef struct graph {
  weir_text_buffer nodes, edges;
  size_t line_limit;
} graph;

// Graphviz reads backslash escapes and HTML entities within quotes, and wants valid UTF-8.
static void append_escaped(graph *g, const char *text) {
  for (size_t i = 0; text[i]; i++) {
    unsigned char c = (unsigned char)text[i];
    if (i == g->line_limit) {
      weir_append(&g->nodes, weir_str("..."));
      return;
    }
    if (c == '"' || c == '\\') weir_append_format(&g->nodes, "\\%c", c);
    else if (c == '&') weir_append(&g->nodes, weir_str("&amp;"));
    else if (c < ' ' || c > '~') weir_append_format(&g->nodes, "\\\\%02X", c);
    else weir_append(&g->nodes, (weir_string){&text[i], 1});
  }
}

static void append_line(graph *g, const char *text) {
  weir_append(&g->nodes, weir_str("\\n"));
  append_escaped(g, text);
}

static void append_attr(graph *g, const char *name, const weir_attr *value) {
  if (!value) return;
  append_line(g, name);
  weir_append(&g->nodes, weir_str(" = "));
  append_escaped(g, weir_attr_text(value));
}

static void draw_op_node(graph *g, const weir_op *op) {
  weir_append_format(&g->nodes, "op%u [label=\"", weir_op_id(op));
  append_escaped(g, weir_op_name(op));
  weir_attrs attrs = weir_op_attr_fields(op);
  for (size_t i = 0; i < attrs.count; i++)
    append_attr(g, weir_op_def_of(op)->attrs.at[i].name, attrs.at[i]);
  for (size_t i = 0; i < weir_dictionary_count(weir_op_extra_attrs(op)); i++) {
    weir_named_attr entry = weir_dictionary_entry(weir_op_extra_attrs(op), i);
    append_attr(g, weir_attr_string(entry.name).at, entry.value);
  }
  weir_values results = weir_op_results(op);
  for (size_t i = 0; i < results.count; i++)
    append_line(g, weir_type_text(weir_value_type(results.at[i])));
  weir_append(&g->nodes, weir_str("\"];\n"));
}

static void draw_block_edge(graph *g, const weir_op *op, const weir_block *to, const char *style) {
  if (!to || !weir_block_first_op(to)) return;
  weir_append_format(&g->edges, "op%u -> op%u [style=%s, lhead=cluster_block%u];\n", weir_op_id(op),
                     weir_op_id(weir_block_first_op(to)), style, weir_block_id(to));
}

static void draw_edges(graph *g, const weir_op *op) {
  weir_values operands = weir_op_all_operands(op);
  for (size_t i = 0; i < operands.count; i++) {
    const weir_op *source = weir_value_op(operands.at[i]);
    weir_append_format(&g->edges, "%s%u -> op%u [headlabel=%zu];\n", source ? "op" : "arg",
                       source ? weir_op_id(source) : weir_value_id(operands.at[i]), weir_op_id(op),
                       i);
  }
  for (size_t i = 0; i < weir_op_successor_count(op); i++)
    draw_block_edge(g, op, weir_op_successor(op, i).block, "dashed");
  for (size_t i = 0; i < weir_op_def_of(op)->references.count; i++)
    draw_block_edge(g, op, weir_op_reference(op, i), "dotted");
}

static void draw_op(graph *g, const weir_op *op, bool is_root);

static void draw_block(graph *g, const weir_block *block) {
  weir_append_format(&g->nodes, "subgraph cluster_block%u {\n", weir_block_id(block));
  weir_values args = weir_block_args(block);
  for (size_t i = 0; i < args.count; i++) {
    weir_append_format(&g->nodes, "arg%u [shape=ellipse, label=\"argument %zu",
                       weir_value_id(args.at[i]), i);
    append_line(g, weir_type_text(weir_value_type(args.at[i])));
    weir_append(&g->nodes, weir_str("\"];\n"));
  }
  weir_for_each_op (op, block) draw_op(g, op, false);
  weir_append(&g->nodes, weir_str("}\n"));
}

static void draw_op(graph *g, const weir_op *op, bool is_root) {
  size_t region_count = weir_op_region_count(op);
  if (region_count) weir_append_format(&g->nodes, "subgraph cluster_op%u {\n", weir_op_id(op));
  draw_op_node(g, op);
  if (!is_root) draw_edges(g, op);
  for (size_t i = 0; i < region_count; i++) {
    weir_for_each_block (block, weir_op_region(op, i)) draw_block(g, block);
  }
  if (region_count) weir_append(&g->nodes, weir_str("}\n"));
}

static weir_status run(weir_pass *pass) {
  graph g = {.nodes.arena = pass->arena, .edges.arena = pass->arena};
  g.line_limit = (size_t)weir_pass_int(pass, "max-label-len");
  weir_append(&g.nodes, weir_str("digraph G {\ncompound=true;\nnode [shape=box];\n"));
  draw_op(&g, pass->root, true);
  weir_append(&g.edges, weir_str("}\n"));
  weir_append(&g.nodes, (weir_string){g.edges.at, g.edges.count});
  const char *path = weir_pass_string(pass, "output");
  if (*path) return weir_write_file(pass->arena, path, WEIR_AS(weir_string, g.nodes));
  if (fputs(g.nodes.at, stderr) != EOF) return WEIR_OK;
  return weir_error(pass->context, (weir_location){0}, "cannot write the graph to stderr");
}

const weir_pass_def weir_view_op_graph_pass = {
    .name = "view-op-graph",
    .summary = "Writes the ops, their uses and their branches as a Graphviz graph.",
    .options = WEIR_OPTIONS({.name = "output", .summary = "The file to write; stderr by default."},
                            {.name = "max-label-len",
                             .kind = WEIR_OPTION_INT,
                             .summary = "Longer names, attributes and types are cut short.",
                             .default_value = "40"}),
    .run = run,
};
