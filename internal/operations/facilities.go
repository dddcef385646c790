package operations

// Dialect is a way to write kernels. CUDA has two.
type Dialect int

// The dialects. CUDAWarp uses the warp intrinsics, and CUDATile cooperative groups.
const (
	OpenCL Dialect = iota
	CUDAWarp
	CUDATile
	SYCL
	GLSL
)

// Facility is a set of functions that one section of a specification defines and one set of tags promises.
type Facility struct {
	Dialect Dialect
	// Program names the facilities that may be built together.
	Program  string
	Spec     string
	Requires []string
	// ByBits holds a further tag for integers of some widths, ByHalf one for halves, and ByVector one for vectors.
	ByBits           map[int]string
	ByHalf, ByVector string
	// Converged functions must be called by every lane.
	Converged bool
	// Whole functions are undefined in a partial sub-group.
	Whole bool
	// Partition gives the kernel the group `part`, of the lanes that make the call.
	Partition bool
	// Extension is what a shader must enable, beyond those of the prelude.
	Extension string
	// KeepsBits functions never flush a denormal. LooseArithmetic sums and products may flush, and assume finite values, on any device.
	KeepsBits, LooseArithmetic bool
	// MayCrashCompiler is set where a compiler is known to crash and leave no log to blame by, so that a call is best built alone.
	MayCrashCompiler bool
}

// NonUniformGroups is the Program of the SYCL facilities that need headers of their own.
const NonUniformGroups = "non-uniform"

const (
	clSpec    = "OpenCL C: "
	cudaSpec  = "CUDA C++ Programming Guide: "
	syclSpec  = "SYCL 2020: "
	subGroups = "sub-groups"

	extendedTypes = "cl_khr_subgroup_extended_types"
	intelChar     = "cl_intel_subgroups_char"
	intelShort    = "cl_intel_subgroups_short"
)

func clExtension(name, section string) *Facility {
	return &Facility{Dialect: OpenCL, Program: name, Spec: clSpec + section, Requires: []string{subGroups, name}}
}

func intelExtension(program, section string, byBits map[int]string) *Facility {
	const name = "cl_intel_subgroups"
	return &Facility{Dialect: OpenCL, Program: program, Spec: name + ": " + section, Requires: []string{name}, ByBits: byBits}
}

func warpFunctions(section string, requires ...string) *Facility {
	return &Facility{Dialect: CUDAWarp, Program: "warp", Spec: cudaSpec + section, Requires: requires}
}

func syclFunctions(section string) *Facility {
	return &Facility{Dialect: SYCL, Program: "core", Spec: syclSpec + section, Converged: true}
}

// glslFunctions is a class of Vulkan's sub-group operations.
func glslFunctions(section, feature string) *Facility {
	const extended = "vk-shaderSubgroupExtendedTypes"
	return &Facility{
		Dialect: GLSL, Program: "shaders", Spec: "Vulkan: Group Operations, " + section, Requires: []string{subGroups, feature},
		ByBits: map[int]string{8: extended, 16: extended, 64: extended}, ByHalf: extended,
	}
}

func (f Facility) moving() *Facility {
	f.KeepsBits = true
	return &f
}

func (f Facility) computing() *Facility {
	f.LooseArithmetic = true
	return &f
}

func (f Facility) enabling(extension string) *Facility {
	f.Extension = extension
	return &f
}

var (
	glslBarrier    = &Facility{Dialect: GLSL, Program: "shaders", Spec: "GLSL: Shader Invocation Control Functions"}
	glslSubBarrier = &Facility{Dialect: GLSL, Program: "shaders", Spec: "Vulkan: Group Operations, Basic", Requires: []string{"vk-subgroup-basic"}}
	glslBasic      = glslFunctions("Basic", "vk-subgroup-basic")
	glslVote       = glslFunctions("Vote", "vk-subgroup-vote")
	glslBallot     = glslFunctions("Ballot", "vk-subgroup-ballot").moving()
	// Before Vulkan 1.2, the lane that is broadcast must be a constant.
	glslBroadcast       = glslFunctions("Ballot", "vk-subgroup-ballot && vulkan-1.2").moving()
	glslShuffle         = glslFunctions("Shuffle", "vk-subgroup-shuffle").moving()
	glslRelative        = glslFunctions("Shuffle Relative", "vk-subgroup-shuffle_relative").moving()
	glslArithmetic      = glslFunctions("Arithmetic", "vk-subgroup-arithmetic").computing()
	glslClustered       = glslFunctions("Clustered", "vk-subgroup-clustered").computing()
	glslQuad            = glslFunctions("Quad", "vk-subgroup-quad").moving()
	glslQuadBroadcast   = glslFunctions("Quad", "vk-subgroup-quad && vulkan-1.2").moving()
	glslQuadVote        = glslFunctions("Quad", "vk-shaderQuadControl").enabling("GL_EXT_shader_quad_control")
	glslRotate          = glslFunctions("Rotate", "vk-shaderSubgroupRotate").moving().enabling("GL_KHR_shader_subgroup_rotate")
	glslClusteredRotate = glslFunctions("Rotate", "vk-shaderSubgroupRotateClustered").moving().enabling("GL_KHR_shader_subgroup_rotate")
)

var (
	clCore = &Facility{
		Dialect: OpenCL, Program: "core", Spec: clSpec + "Sub-Group Functions", Requires: []string{subGroups},
		ByBits: map[int]string{8: extendedTypes, 16: extendedTypes}, ByVector: extendedTypes,
	}
	clSubBarrier = &Facility{Dialect: OpenCL, Program: "barrier", Spec: clSpec + "Synchronization Functions", Requires: []string{subGroups}}
	clBarrier    = &Facility{Dialect: OpenCL, Program: "barrier", Spec: clSpec + "Synchronization Functions"}
	clWorkGroup  = &Facility{
		Dialect: OpenCL, Program: "work-group", Spec: clSpec + "Work-group Collective Functions",
		Requires: []string{"work-group-collectives"},
	}
	clHalfBroadcast       = &Facility{Dialect: OpenCL, Program: "half-broadcast", Spec: clWorkGroup.Spec, Requires: clWorkGroup.Requires, MayCrashCompiler: true}
	clWorkGroupArithmetic = &Facility{
		Dialect: OpenCL, Program: "work-group-arithmetic", Spec: clSpec + "Work-group Collective Uniform Arithmetic Functions",
		Requires: []string{"cl_khr_work_group_uniform_arithmetic"},
	}
	clVote       = clExtension("cl_khr_subgroup_non_uniform_vote", "Built-in Sub-Group Non-Uniform Vote Functions")
	clBallot     = clExtension("cl_khr_subgroup_ballot", "Built-in Sub-Group Ballot Functions")
	clNonUniform = clExtension("cl_khr_subgroup_non_uniform_arithmetic", "Built-in Sub-Group Non-Uniform Scan and Reduction Functions")
	clClustered  = clExtension("cl_khr_subgroup_clustered_reduce", "Built-in Sub-Group Clustered Reduction Functions")
	clShuffle    = clExtension("cl_khr_subgroup_shuffle", "Built-in Sub-Group General Purpose Shuffle Functions")
	clRelative   = clExtension("cl_khr_subgroup_shuffle_relative", "Built-in Sub-Group Relative Shuffle Functions")
	clRotate     = clExtension("cl_khr_subgroup_rotate", "Built-in Sub-Group Rotation Functions")

	intelShuffle = intelExtension("intel-shuffle", "Sub-group Shuffle Functions", map[int]string{8: intelChar, 16: intelShort})
	intelNarrow  = intelExtension("intel-narrow", "Sub-group Functions, for char and short", map[int]string{8: intelChar, 16: intelShort})
	intelBlock   = intelExtension("intel-block", "Sub-group Read and Write Functions",
		map[int]string{8: intelChar, 16: intelShort, 64: "cl_intel_subgroups_long"})

	warpShuffle  = warpFunctions("Warp Shuffle Functions")
	warpVote     = warpFunctions("Warp Vote Functions")
	warpMatch    = warpFunctions("Warp Match Functions", "sm-70")
	warpReduce   = warpFunctions("Warp Reduce Functions", "sm-80")
	warpBarrier  = warpFunctions("Synchronization Functions")
	warpRegister = &Facility{Dialect: CUDAWarp, Program: "warp", Spec: "PTX ISA: Special Registers"}

	tile      = &Facility{Dialect: CUDATile, Program: "tile", Spec: cudaSpec + "Thread Block Tile", Converged: true, Whole: true}
	tileMatch = &Facility{
		Dialect: CUDATile, Program: "tile", Spec: cudaSpec + "Thread Block Tile", Requires: []string{"sm-70"}, Converged: true, Whole: true,
	}
	tileFold = &Facility{Dialect: CUDATile, Program: "tile", Spec: cudaSpec + "Group Collectives", Converged: true, Whole: true}
	tilePart = &Facility{
		Dialect: CUDATile, Program: "tile", Spec: cudaSpec + "Coalesced Groups", Requires: []string{"sm-70"}, Whole: true, Partition: true,
	}

	syclFunction  = syclFunctions("Group functions")
	syclAlgorithm = syclFunctions("Group algorithms library")
	syclMask      = &Facility{
		Dialect: SYCL, Program: "core", Spec: "sycl_ext_oneapi_sub_group_mask: Ballot",
		Requires: []string{"sycl_ext_oneapi_sub_group_mask"}, Converged: true,
	}
	syclPart = &Facility{
		Dialect: SYCL, Program: NonUniformGroups, Spec: "sycl_ext_oneapi_non_uniform_groups: Ballot-Groups",
		Requires: []string{"aspect-ext_oneapi_ballot_group"}, Partition: true,
	}
	syclCluster = &Facility{
		Dialect: SYCL, Program: NonUniformGroups, Spec: "sycl_ext_oneapi_non_uniform_groups: Fixed-Size-Groups",
		Requires: []string{"aspect-ext_oneapi_fixed_size_group"}, Converged: true, Whole: true,
	}
)
