package vulkan

import (
	"cmp"
	"fmt"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/internal/arena"
	"github.com/conformance/conformance/device/vulkan/internal/spirv"
	"github.com/conformance/conformance/device/vulkan/internal/vk"
)

// recording is the commands between the copy of the buffers to the device and the copy back.
type recording struct {
	*stream
	// made holds what lasts until the commands have run, and their first error.
	made       objects
	places     *arena.Layout
	dispatches []*dispatch
	// image describes the binding that is no buffer. It may be nil.
	image *vk.WriteDescriptorSet
}

func (g *gpu) Launch(launch device.Launch) error {
	return g.run([]device.Launch{launch}, nil, func(r *recording) { r.dispatch(r.dispatches[0]) })
}

// run copies the buffers of launches and some others in, lets record add the commands, and copies the buffers back.
func (g *gpu) run(launches []device.Launch, others []device.Arg, record func(*recording)) error {
	r := &recording{made: objects{gpu: g}}
	defer r.made.destroy()
	bound := []device.Launch{{Args: others}}
	for _, launch := range launches {
		d, err := g.plan(launch)
		if err != nil {
			return err
		}
		r.dispatches, bound = append(r.dispatches, d), append(bound, device.Launch{Kernel: launch.Kernel, Args: d.args})
	}
	var err error
	if r.places, err = arena.LayOut(bound); err != nil {
		return err
	}
	return g.withStream(func(s *stream) error {
		r.stream = s
		return r.execute(record)
	})
}

func (g *gpu) plan(launch device.Launch) (*dispatch, error) {
	unit, err := unitOf(launch.Program)
	if err != nil {
		return nil, err
	}
	d, err := unit.dispatch(launch)
	if err != nil {
		return nil, err
	}
	return d, d.checkLimits(g.claims)
}

func (r *recording) execute(record func(*recording)) error {
	if err := r.reserve(r.places.Size); err != nil {
		return err
	}
	for _, arg := range r.places.Buffers {
		copy(r.mapped[r.places.Offset(arg):], arg.Data)
	}
	if err := r.begin(); err != nil {
		return err
	}
	r.copy(r.mirror, r.arena, r.places.Size)
	if record(r); r.made.err != nil {
		return r.made.err
	}
	r.copy(r.arena, r.mirror, r.places.WrittenBytes)
	if err := r.submit(); err != nil {
		return err
	}
	for _, arg := range r.places.Buffers[:r.places.Written] {
		copy(arg.Data, r.mapped[r.places.Offset(arg):])
	}
	return nil
}

// start is where in the arena a shader sees an argument start.
func (r *recording) start(arg device.Arg) uint64 { return uint64(r.places.Offset(arg) + arg.Origin) }

func (r *recording) dispatch(d *dispatch) {
	if r.bind(d); r.made.err != nil {
		return
	}
	if d.Flags&vk.PipelineDispatchBase != 0 {
		r.gpu.CmdDispatchBase(r.commands, d.Base[0], d.Base[1], d.Base[2], d.Groups[0], d.Groups[1], d.Groups[2])
	} else {
		r.gpu.CmdDispatch(r.commands, d.Groups[0], d.Groups[1], d.Groups[2])
	}
}

// bind sets the pipeline and the arguments of a dispatch.
func (r *recording) bind(d *dispatch) {
	g, writes := r.gpu, r.descriptors(d)
	var types []uint32
	for _, write := range writes {
		types = append(types, write.DescriptorType)
	}
	var p *pipeline
	r.made.then(func() (err error) {
		p, err = g.pipelineFor(d, types)
		return err
	})
	if r.made.err != nil {
		return
	}
	g.CmdBindPipeline(r.commands, vk.BindPointCompute, p.handle)
	if d.PushSize > 0 {
		constants := make([]byte, d.PushSize)
		for _, one := range d.Pushes {
			copy(constants[one.Offset:], d.args[one.Position].Data)
		}
		g.CmdPushConstants(r.commands, p.layout, vk.ShaderStageCompute, 0, uint32(d.PushSize), constants)
	}
	if len(writes) > 0 {
		r.bindSet(p, writes)
	}
}

var descriptorTypes = map[spirv.Class]uint32{spirv.UniformBuffer: vk.DescriptorUniformBuffer, spirv.StorageBuffer: vk.DescriptorStorageBuffer}

func (r *recording) descriptors(d *dispatch) (writes []vk.WriteDescriptorSet) {
	for _, binding := range d.Bindings {
		arg := d.args[binding.Number]
		write := vk.WriteDescriptorSet{
			DstBinding: uint32(binding.Number), DescriptorType: descriptorTypes[binding.Class],
			BufferInfo: &vk.DescriptorBufferInfo{Buffer: r.arena, Offset: r.start(arg), Range: uint64(visible(arg))},
		}
		hasImage := r.image != nil && r.image.DstBinding == write.DstBinding
		if hasImage != (binding.Class == spirv.Image) {
			r.made.err = cmp.Or(r.made.err, fmt.Errorf("the shader and the launch differ on whether binding %d is an image", binding.Number))
		} else if hasImage {
			write = *r.image
		}
		write.Type, write.DescriptorCount = vk.TypeWriteDescriptorSet, 1
		writes = append(writes, write)
	}
	return writes
}

func (r *recording) bindSet(p *pipeline, writes []vk.WriteDescriptorSet) {
	g := r.gpu
	sizes := make([]vk.DescriptorPoolSize, len(writes))
	for i, write := range writes {
		sizes[i] = vk.DescriptorPoolSize{Kind: write.DescriptorType, DescriptorCount: 1}
	}
	pool := create(&r.made, g.CreateDescriptorPool, g.DestroyDescriptorPool, vk.DescriptorPoolCreateInfo{
		Type: vk.TypeDescriptorPoolCreateInfo, MaxSets: 1, PoolSizeCount: uint32(len(sizes)), PoolSizes: &sizes[0],
	})
	var set vk.Handle
	r.made.then(func() error {
		info := &vk.DescriptorSetAllocateInfo{Type: vk.TypeDescriptorSetAllocateInfo, DescriptorPool: pool, DescriptorSetCount: 1, SetLayouts: &p.setLayout}
		return g.AllocateDescriptorSets(g.device, info, &set)
	})
	if r.made.err != nil {
		return
	}
	for i := range writes {
		writes[i].DstSet = set
	}
	g.UpdateDescriptorSets(g.device, uint32(len(writes)), writes, 0, 0)
	g.CmdBindDescriptorSets(r.commands, vk.BindPointCompute, p.layout, 0, 1, &set, 0, 0)
}
