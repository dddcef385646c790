#define ADDRESS(pointer) ((size_t)(pointer))

// A layout is the global size and then the offset, as the host asked for them.
#define ITEMS(layout) (layout[0] * layout[1] * layout[2])
#define SLOT(layout) \
  (((GLOBAL_ID(2) - layout[5]) * layout[1] + GLOBAL_ID(1) - layout[4]) * layout[0] + GLOBAL_ID(0) - layout[3])
