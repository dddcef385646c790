#define ENTRY(name, in, out) kernel void name(in, out)
#define GLOBAL global
#define ID get_global_id(0)
<%template "probe.h" .%>
