#define ENTRY(name, in, out) KERNEL(name, sycl::nd_item<1> item, in, out)
#define GLOBAL
#define ID item.get_global_id(0)
<%template "probe.h" .%>
