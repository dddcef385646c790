package vk

import (
	"encoding/binary"
	"slices"
	"strings"
	"unsafe"
)

// Block is a struct of features or properties, which a device fills in as a link of a pNext chain.
type Block struct {
	// Name is that of the C type, and Type its sType.
	Name       string
	Type, Size int
	// Since is the version of Vulkan that has the struct, or 0. Extension brings it to other versions.
	Since     Version
	Extension string
	Members   []Member
}

// Member is a part of a Block. Path is how C reaches it.
type Member struct {
	Path   string
	Offset int
	Format Format
}

// Name is the last part of the path, which no other member has.
func (m Member) Name() string { return m.Path[strings.LastIndexByte(m.Path, '.')+1:] }

// Format says how to read a member. Its value is the member's size in bytes.
type Format int

// The formats.
const (
	Word   Format = 4
	Long   Format = 8
	Triple Format = 12
	Text   Format = 256
)

// Find looks a member up by its name. The block is nil if there is none.
func Find(name string) (*Block, Member) {
	for _, block := range slices.Concat(Properties, Features) {
		for _, member := range block.Members {
			if member.Name() == name {
				return block, member
			}
		}
	}
	return nil, Member{}
}

// Chain is the memory of some blocks, in which each points to the next.
type Chain struct {
	blocks []*Block
	memory [][]byte
}

// NewChain links zeroed blocks.
func NewChain(blocks []*Block) *Chain {
	const nextOffset = 8
	c := &Chain{blocks: blocks}
	size := 0
	for _, block := range blocks {
		size += block.Size
	}
	// One allocation, so that a pointer to the first block keeps them all. Every size is a multiple of 8.
	rest := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(make([]uint64, size/8)))), size)
	for _, block := range blocks {
		own := rest[:block.Size]
		rest = rest[block.Size:]
		binary.NativeEndian.PutUint32(own, uint32(block.Type))
		if len(rest) > 0 {
			binary.NativeEndian.PutUint64(own[nextOffset:], uint64(uintptr(unsafe.Pointer(&rest[0]))))
		}
		c.memory = append(c.memory, own)
	}
	return c
}

// Head points to the first block.
func (c *Chain) Head() unsafe.Pointer { return unsafe.Pointer(&c.memory[0][0]) }

// Members yields each member with its memory.
func (c *Chain) Members(yield func(Member, []byte) bool) {
	for i, block := range c.blocks {
		for _, member := range block.Members {
			if !yield(member, c.memory[i][member.Offset:][:member.Format]) {
				return
			}
		}
	}
}
