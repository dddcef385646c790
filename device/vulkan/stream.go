package vulkan

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/conformance/conformance/device/vulkan/internal/vk"
)

const leastArena = 1 << 20

// stream is what one launch at a time needs. Buffers lie in the arena, which is the device's
// own memory, and pass through the mirror, which the host can see.
type stream struct {
	objects
	pool, commands, fence vk.Handle

	buffers       objects
	arena, mirror vk.Handle
	mapped        []byte
}

// withStream lends a stream that no other goroutine has.
func (g *gpu) withStream(work func(*stream) error) error {
	g.mutex.Lock()
	var s *stream
	if last := len(g.idle) - 1; last >= 0 {
		s, g.idle = g.idle[last], g.idle[:last]
	}
	g.mutex.Unlock()
	if s == nil {
		if s = g.newStream(); s.err != nil {
			s.destroy()
			return s.err
		}
	}
	defer func() {
		g.mutex.Lock()
		defer g.mutex.Unlock()
		g.idle = append(g.idle, s)
	}()
	return work(s)
}

func (g *gpu) newStream() *stream {
	s := &stream{objects: objects{gpu: g}}
	s.pool = create(&s.objects, g.CreateCommandPool, g.DestroyCommandPool, vk.CommandPoolCreateInfo{Type: vk.TypeCommandPoolCreateInfo, QueueFamilyIndex: g.family})
	s.fence = create(&s.objects, g.CreateFence, g.DestroyFence, vk.FenceCreateInfo{Type: vk.TypeFenceCreateInfo})
	s.then(func() error {
		info := &vk.CommandBufferAllocateInfo{Type: vk.TypeCommandBufferAllocateInfo, CommandPool: s.pool, CommandBufferCount: 1}
		return g.AllocateCommandBuffers(g.device, info, &s.commands)
	})
	return s
}

func (s *stream) destroy() {
	s.objects.destroy()
	s.buffers.destroy()
}

// reserve makes the arena and the mirror hold at least size bytes.
func (s *stream) reserve(size int) error {
	if size <= len(s.mapped) {
		return nil
	}
	g := s.gpu
	s.buffers.destroy()
	s.buffers, s.mapped = objects{gpu: g}, nil
	// Doubling would waste too much of a large one.
	size = max(leastArena, min(1<<bits.Len(uint(size)), size+16*leastArena))
	const transfer, visible = vk.BufferTransferSource | vk.BufferTransferTarget, vk.MemoryHostVisible | vk.MemoryHostCoherent
	var memory vk.Handle
	s.arena, _ = s.buffer(size, transfer|vk.BufferStorage|vk.BufferUniform|vk.BufferIndirect|vk.BufferStorageTexels, vk.MemoryDeviceLocal)
	s.mirror, memory = s.buffer(size, transfer, visible|vk.MemoryHostCached, visible)
	s.buffers.then(func() error {
		var data unsafe.Pointer
		err := g.MapMemory(g.device, memory, 0, uint64(size), 0, &data)
		if err == nil {
			s.mapped = unsafe.Slice((*byte)(data), size)
		}
		return err
	})
	return s.buffers.err
}

func (s *stream) buffer(size int, usage uint32, choices ...uint32) (buffer, memory vk.Handle) {
	g, o := s.gpu, &s.buffers
	buffer = create(o, g.CreateBuffer, g.DestroyBuffer, vk.BufferCreateInfo{Type: vk.TypeBufferCreateInfo, Size: uint64(size), Usage: usage})
	if o.err != nil {
		return 0, 0
	}
	var needs vk.MemoryRequirements
	g.GetBufferRequirements(g.device, buffer, &needs)
	memory = o.allocate(needs, choices...)
	o.then(func() error { return g.BindBufferMemory(g.device, buffer, memory, 0) })
	return buffer, memory
}

func (s *stream) begin() error {
	if err := s.gpu.ResetCommandPool(s.gpu.device, s.pool, 0); err != nil {
		return err
	}
	return s.gpu.BeginCommandBuffer(s.commands, &vk.CommandBufferBeginInfo{Type: vk.TypeCommandBufferBeginInfo, Flags: vk.CommandsOneTime})
}

// barrier puts all that was recorded before all that follows, the host's reading included.
func (s *stream) barrier() {
	all := &vk.MemoryBarrier{Type: vk.TypeMemoryBarrier, SrcAccessMask: vk.AccessMemoryWrite, DstAccessMask: vk.AccessMemoryRead | vk.AccessMemoryWrite}
	s.gpu.CmdPipelineBarrier(s.commands, vk.StageAllCommands, vk.StageAllCommands|vk.StageHost, 0, 1, all, 0, 0, 0, nil)
}

// copy moves the first bytes of one buffer to another, between barriers.
func (s *stream) copy(from, to vk.Handle, size int) {
	if size > 0 {
		s.barrier()
		s.gpu.CmdCopyBuffer(s.commands, from, to, 1, &vk.BufferCopy{Size: uint64(size)})
		s.barrier()
	}
}

// submit runs what was recorded, and waits for it. The supervisor bounds the wait.
func (s *stream) submit() error {
	g := s.gpu
	if err := g.EndCommandBuffer(s.commands); err != nil {
		return err
	}
	g.submitting.Lock()
	err := g.QueueSubmit(g.queue, 1, &vk.SubmitInfo{Type: vk.TypeSubmitInfo, CommandBufferCount: 1, CommandBuffers: &s.commands}, s.fence)
	g.submitting.Unlock()
	if err != nil {
		return err
	}
	if err := g.WaitForFences(g.device, 1, &s.fence, 1, math.MaxUint64); err != nil {
		return err
	}
	return g.ResetFences(g.device, 1, &s.fence)
}
