<%template "prelude"%>
#define PRINTF printf
<%template "slot.h"%>
