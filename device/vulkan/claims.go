package vulkan

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"unsafe"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/vulkan/internal/vk"
)

// claims is what a device says about itself.
type claims struct {
	version    vk.Version
	extensions []string
	// members holds the features and properties of the blocks that the device has, by name.
	members  map[string]device.Answer
	memory   vk.MemoryProperties
	matrices []vk.CooperativeMatrixProperties
	// family is the first family of queues that can compute.
	family        uint32
	timestampBits uint32
}

func readClaims(in *instance, physical vk.Handle) (*claims, error) {
	c := &claims{members: map[string]device.Answer{}}
	c.read(vk.Properties[:1], physical, in.GetProperties)
	if c.version = vk.Version(c.number("apiVersion")); c.version < vk.Version11 {
		return nil, fmt.Errorf("%w: %s has Vulkan %s, and the tests need 1.1", device.ErrAbsent, c.members["deviceName"].Text, c.version)
	}
	extensions, err := enumerate(func(count *uint32, all []vk.ExtensionProperties) error {
		return in.EnumerateExtensions(physical, 0, count, all)
	})
	if err != nil {
		return nil, err
	}
	for _, extension := range extensions {
		c.extensions = append(c.extensions, goString(extension.ExtensionName[:]))
	}
	c.read(c.among(vk.Properties), physical, in.GetProperties)
	c.read(c.among(vk.Features), physical, in.GetFeatures)
	in.GetMemoryProperties(physical, &c.memory)
	if err := c.readQueues(in, physical); err != nil {
		return nil, err
	}
	if c.flag("cooperativeMatrix") && c.number("cooperativeMatrixSupportedStages")&vk.ShaderStageCompute != 0 {
		err = c.readMatrices(in, physical)
	}
	return c, err
}

// among keeps the blocks that the device knows.
func (c *claims) among(blocks []*vk.Block) []*vk.Block {
	return slices.DeleteFunc(slices.Clone(blocks), func(block *vk.Block) bool {
		isCore := block.Since != 0 && block.Since <= c.version
		return !isCore && !slices.Contains(c.extensions, block.Extension)
	})
}

func (c *claims) read(blocks []*vk.Block, physical vk.Handle, get func(vk.Handle, unsafe.Pointer)) {
	chain := vk.NewChain(blocks)
	get(physical, chain.Head())
	for member, memory := range chain.Members {
		var answer device.Answer
		switch member.Format {
		case vk.Text:
			answer.Text = goString(memory)
		case vk.Long:
			answer.Values = []int64{int64(min(binary.NativeEndian.Uint64(memory), math.MaxInt64))}
		default:
			for word := range slices.Chunk(memory, 4) {
				answer.Values = append(answer.Values, int64(binary.NativeEndian.Uint32(word)))
			}
		}
		c.members[member.Name()] = answer
	}
}

func (c *claims) readQueues(in *instance, physical vk.Handle) error {
	families, _ := enumerate(func(count *uint32, all []vk.QueueFamilyProperties) error {
		in.GetQueueFamilies(physical, count, all)
		return nil
	})
	at := slices.IndexFunc(families, func(family vk.QueueFamilyProperties) bool { return family.QueueFlags&vk.QueueCompute != 0 })
	if at < 0 {
		return fmt.Errorf("%s has no queue that can compute", c.members["deviceName"].Text)
	}
	c.family, c.timestampBits = uint32(at), families[at].TimestampValidBits
	return nil
}

func (c *claims) readMatrices(in *instance, physical vk.Handle) error {
	api, err := in.Matrices(in.handle)
	if err != nil {
		return err
	}
	c.matrices, err = enumerate(func(count *uint32, all []vk.CooperativeMatrixProperties) error {
		for i := range all {
			all[i].Type = vk.TypeCooperativeMatrixProperties
		}
		return api.GetProperties(physical, count, all)
	})
	return err
}

// number is a member's value, or 0 if the device lacks its block.
func (c *claims) number(name string) int64 {
	if values := c.members[name].Values; values != nil {
		return values[0]
	}
	if block, _ := vk.Find(name); block == nil {
		panic("no block has the member " + name)
	}
	return 0
}

func (c *claims) flag(name string) bool { return c.number(name) != 0 }

func goString(text []byte) string {
	text, _, _ = bytes.Cut(text, []byte{0})
	return string(text)
}
