package harness

import (
	"os"
	"path/filepath"
	"runtime"
	"strconv"

	"github.com/conformance/conformance/internal/host"
)

// driverCaches name the folders in which drivers keep compiled kernels. A stale one would hide a compiler's change.
var driverCaches = []string{
	"POCL_CACHE_DIR", "MESA_SHADER_CACHE_DIR", "CUDA_CACHE_PATH", "SYCL_CACHE_DIR", "NEO_CACHE_DIR", "AMD_COMGR_CACHE_DIR",
	"__GL_SHADER_DISK_CACHE_PATH", "AMD_VK_PIPELINE_CACHE_PATH",
}

// driverThreads limit the threads of CPU drivers, each of which would otherwise take every core.
var driverThreads = []string{
	"POCL_CPU_MAX_CU_COUNT", "POCL_MAX_PTHREAD_COUNT", "DPCPP_CPU_NUM_CUS", "LP_NUM_THREADS", "OCLGRIND_NUM_THREADS",
}

// leastThreads keeps work-groups running at the same time, or no race between them could show.
const leastThreads = 2

// Env is what processes that load a driver get added to their environment.
func (h *Harness) Env() []string {
	env := host.TemporaryEnv(h.Folder)
	if !h.KeepDriverCaches {
		for i, name := range driverCaches {
			env = append(env, name+"="+filepath.Join(h.Folder, "cache"+strconv.Itoa(i)))
		}
	}
	return append(env, threadLimits(runtime.NumCPU(), h.Jobs)...)
}

// threadLimits shares the cores among the jobs, except where the user has set a limit.
func threadLimits(cores, jobs int) []string {
	share := max(leastThreads, cores/max(1, jobs))
	var env []string
	for _, name := range driverThreads {
		if share < cores && os.Getenv(name) == "" {
			env = append(env, name+"="+strconv.Itoa(share))
		}
	}
	return env
}
