package vulkan

import (
	"errors"
	"fmt"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/vulkan/internal/vk"
)

// Image describes a storage image, or a storage texel buffer.
type Image struct {
	// Format is a name such as VK_FORMAT_R8_UNORM.
	Format string
	// Extent has 1 in the dimensions that the image lacks.
	Dimensions int
	Extent     [3]int
	// Layers is 0 unless the image is an array.
	Layers     int
	IsOnBuffer bool
}

// The bits in the answer to Image.Query.
const (
	Storable = 1 << iota
	TakesAtomics
)

const formatQuery = "storage-format"

// Query asks what a shader can do with an image of this format and number of dimensions. It panics on an unknown format.
func (i Image) Query() device.Query {
	code, known := vk.Formats[i.Format]
	if !known {
		panic("no storage image has the format " + i.Format)
	}
	// A texel buffer has no dimensions.
	query := device.Query{Name: formatQuery, Index: int(code)}
	if !i.IsOnBuffer {
		query.Local = i.Extent[:i.Dimensions]
	}
	return query
}

func (g *gpu) formatUses(query device.Query) (device.Answer, error) {
	var properties vk.FormatProperties
	g.GetFormatProperties(g.physical, uint32(query.Index), &properties)
	features, storable, atomic := properties.BufferFeatures, uint32(vk.FormatStorageTexels), uint32(vk.FormatStorageTexelsAtomic)
	if query.Local != nil {
		features, storable, atomic = properties.OptimalTilingFeatures, vk.FormatStorageImage, vk.FormatStorageImageAtomic
		err := g.GetImageProperties(g.physical, uint32(query.Index), uint32(len(query.Local)-1), vk.TilingOptimal, vk.ImageUsage, 0, &vk.ImageFormatProperties{})
		if refusal, ok := errors.AsType[*device.APIError](err); ok && refusal.Code == vk.ErrorFormatNotSupported {
			features = 0
		} else if err != nil {
			return device.Answer{}, err
		}
	}
	return device.Answer{Values: []int64{int64(min(1, features&storable)*Storable | min(1, features&atomic)*TakesAtomics)}}, nil
}

// WithImage is an Action: a launch whose first argument is an image. That argument's Data holds the
// texels without padding, and they are copied back after the launch unless it is ReadOnly.
type WithImage struct {
	Launch device.Launch
	Image  Image
}

// Describe names the request in messages.
func (w *WithImage) Describe() string { return "a launch with an image of " + w.Image.Format }

func (w *WithImage) perform(g *gpu) error {
	format, known := vk.Formats[w.Image.Format]
	if !known || len(w.Launch.Args) == 0 {
		return fmt.Errorf("%s needs a known format and an argument", w.Describe())
	}
	texels := w.Launch.Args[0]
	return g.run([]device.Launch{w.Launch}, nil, func(r *recording) {
		if !w.Image.IsOnBuffer {
			w.dispatchOnImage(r, format, r.start(texels))
			return
		}
		view := create(&r.made, g.CreateBufferView, g.DestroyBufferView, vk.BufferViewCreateInfo{
			Type: vk.TypeBufferViewCreateInfo, Buffer: r.arena, Format: format, Offset: r.start(texels), Range: uint64(visible(texels)),
		})
		r.image = &vk.WriteDescriptorSet{DescriptorType: vk.DescriptorStorageTexels, TexelBufferView: &view}
		r.dispatch(r.dispatches[0])
	})
}

func (w *WithImage) dispatchOnImage(r *recording, format uint32, start uint64) {
	g, kind, layers := r.gpu, uint32(w.Image.Dimensions-1), uint32(max(1, w.Image.Layers))
	extent := vk.Extent3D{Width: uint32(w.Image.Extent[0]), Height: uint32(w.Image.Extent[1]), Depth: uint32(w.Image.Extent[2])}
	image := create(&r.made, g.CreateImage, g.DestroyImage, vk.ImageCreateInfo{
		Type: vk.TypeImageCreateInfo, ImageType: kind, Format: format, Extent: extent, MipLevels: 1, ArrayLayers: layers, Samples: 1,
		Tiling: vk.TilingOptimal, Usage: vk.ImageUsage,
	})
	if r.made.err != nil {
		return
	}
	var needs vk.MemoryRequirements
	g.GetImageRequirements(g.device, image, &needs)
	memory := r.made.allocate(needs, vk.MemoryDeviceLocal)
	r.made.then(func() error { return g.BindImageMemory(g.device, image, memory, 0) })
	if w.Image.Layers > 0 {
		kind += vk.FirstArrayView
	}
	whole := vk.ImageSubresourceRange{AspectMask: vk.AspectColor, LevelCount: 1, LayerCount: layers}
	view := create(&r.made, g.CreateImageView, g.DestroyImageView, vk.ImageViewCreateInfo{
		Type: vk.TypeImageViewCreateInfo, Image: image, ViewType: kind, Format: format, SubresourceRange: whole,
	})
	if r.made.err != nil {
		return
	}
	g.CmdPipelineBarrier(r.commands, vk.StageAllCommands, vk.StageAllCommands, 0, 0, nil, 0, 0, 1, &vk.ImageMemoryBarrier{
		Type: vk.TypeImageMemoryBarrier, DstAccessMask: vk.AccessMemoryWrite, NewLayout: vk.LayoutGeneral, Image: image, SubresourceRange: whole,
		SrcQueueFamilyIndex: vk.QueueFamilyIgnored, DstQueueFamilyIndex: vk.QueueFamilyIgnored,
	})
	region := &vk.BufferImageCopy{
		BufferOffset: start, ImageSubresource: vk.ImageSubresourceLayers{AspectMask: vk.AspectColor, LayerCount: layers}, ImageExtent: extent,
	}
	g.CmdCopyBufferToImage(r.commands, r.arena, image, vk.LayoutGeneral, 1, region)
	r.barrier()
	r.image = &vk.WriteDescriptorSet{
		DescriptorType: vk.DescriptorStorageImage, ImageInfo: &vk.DescriptorImageInfo{ImageView: view, ImageLayout: vk.LayoutGeneral},
	}
	r.dispatch(r.dispatches[0])
	r.barrier()
	g.CmdCopyImageToBuffer(r.commands, image, vk.LayoutGeneral, r.arena, 1, region)
}
