// Leaves out libcu++, which the collectives do not need and which takes most of a build.
#define _CG_LIMIT_INCLUDED_DEPENDENCIES
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
<%template "indices.cu"%>
<%range .%>
extern "C" __global__ void ids_<%.%>(unsigned *ids) {
  ids += 6 * global_index();
<%- if .%>
  const auto g = cg::tiled_partition<<%.%>>(cg::this_thread_block());
  ids[0] = g.meta_group_rank();
  ids[1] = g.thread_rank();
  ids[2] = g.size();
  /* site: maximum size */ ids[3] = g.num_threads(); /* end */
  /* site: count */ ids[4] = g.meta_group_size(); /* end */
<%- else%>
  ids[0] = cg::this_thread_block().thread_rank() / warpSize;
  ids[1] = REGISTER(laneid);
  ids[2] = __popc(__ballot_sync(~0u >> (32 - warp_threads()), 1));
  /* site: maximum size */ ids[3] = warpSize; /* end */
  /* site: count */ ids[4] = (cg::this_thread_block().size() + warpSize - 1) / warpSize; /* end */
<%- end%>
}
<%end%>
