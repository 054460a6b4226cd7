//go:build !js

package store

import (
	"encoding/binary"
	"errors"
	"hash/fnv"
	"io"
)

// bbolt trusts its file. One wrong byte can make it read unmapped memory, go back
// a transaction without a word, or follow a loop until memory runs out. So the
// pages are checked here before bbolt reads any. The layout is version 2 of its
// file format, from its package internal/common.
const (
	pageHeaderSize   = 16 // id 8, flags 2, count 2, overflow 4
	elementSize      = 16 // branch: pos 4, ksize 4, child 8; leaf: flags 4, pos 4, ksize 4, vsize 4
	bucketHeaderSize = 16 // root 8, sequence 8
	metaSize         = 64 // root at 16, freelist at 32, page count at 40, txid at 48, checksum at 56

	branchPage, leafPage, freelistPage = 0x01, 0x02, 0x10
	bucketElement                      = 0x01
)

var (
	native  = binary.NativeEndian
	errPage = errors.New("a page is malformed")
)

type pageWalk struct {
	file     io.ReaderAt
	pageSize uint64
	// seen has a place for each page in use.
	seen []bool
}

// checkPages checks that the pages form a tree, in which every offset is in bounds.
func checkPages(file io.ReaderAt, fileSize int64, pageSize int) error {
	var newest []byte
	for page := range 2 {
		meta, err := read(file, uint64(page*pageSize+pageHeaderSize), metaSize)
		if err != nil {
			return err
		}
		sum := fnv.New64a()
		sum.Write(meta[:56])
		if sum.Sum64() != native.Uint64(meta[56:]) {
			return errors.New("a header does not match its checksum")
		}
		if newest == nil || native.Uint64(meta[48:]) > native.Uint64(newest[48:]) {
			newest = meta
		}
	}
	pages := native.Uint64(newest[40:])
	if pages > uint64(fileSize)/uint64(pageSize) {
		return errors.New("it has been cut short")
	}
	w := pageWalk{file: file, pageSize: uint64(pageSize), seen: make([]bool, pages)}
	if err := w.freelist(native.Uint64(newest[32:])); err != nil {
		return err
	}
	return w.tree(native.Uint64(newest[16:]))
}

// claim marks a page as used, for the one time that it may be.
func (w *pageWalk) claim(id uint64) bool {
	if id < 2 || id >= uint64(len(w.seen)) || w.seen[id] {
		return false
	}
	w.seen[id] = true
	return true
}

// page claims and reads a page, with its overflow.
func (w *pageWalk) page(id uint64) ([]byte, error) {
	if !w.claim(id) {
		return nil, errPage
	}
	page, err := read(w.file, id*w.pageSize, w.pageSize)
	if err != nil || native.Uint64(page) != id {
		return nil, errPage
	}
	overflow := uint64(native.Uint32(page[12:]))
	if overflow == 0 {
		return page, nil
	}
	for i := range overflow {
		if !w.claim(id + 1 + i) {
			return nil, errPage
		}
	}
	return read(w.file, id*w.pageSize, (1+overflow)*w.pageSize)
}

func (w *pageWalk) freelist(id uint64) error {
	page, err := w.page(id)
	if err != nil || native.Uint16(page[8:]) != freelistPage {
		return errPage
	}
	count, ids := uint64(native.Uint16(page[10:])), page[pageHeaderSize:]
	if count == 0xFFFF {
		count, ids = native.Uint64(ids), ids[8:]
	}
	if count > uint64(len(ids)/8) {
		return errPage
	}
	for i := range count {
		if !w.claim(native.Uint64(ids[8*i:])) {
			return errPage
		}
	}
	return nil
}

func (w *pageWalk) tree(id uint64) error {
	page, err := w.page(id)
	if err != nil {
		return err
	}
	return w.node(page)
}

func (w *pageWalk) node(page []byte) (err error) {
	kind, count := native.Uint16(page[8:]), int(native.Uint16(page[10:]))
	if kind != leafPage && (kind != branchPage || count == 0) || pageHeaderSize+count*elementSize > len(page) {
		return errPage
	}
	for i := 0; i < count && err == nil; i++ {
		element := page[pageHeaderSize+i*elementSize:]
		field := func(n int) uint64 { return uint64(native.Uint32(element[4*n:])) }
		switch room := uint64(len(element)); {
		case kind == branchPage && field(0)+field(1) <= room:
			err = w.tree(native.Uint64(element[8:]))
		case kind == branchPage || field(1)+field(2)+field(3) > room:
			err = errPage
		case field(0)&bucketElement != 0:
			err = w.bucket(element[field(1)+field(2):][:field(3)])
		}
	}
	return err
}

// bucket follows a bucket's root, or checks the one leaf that it holds inline.
func (w *pageWalk) bucket(value []byte) error {
	switch {
	case len(value) < bucketHeaderSize:
		return errPage
	case native.Uint64(value) != 0:
		return w.tree(native.Uint64(value))
	case len(value) < bucketHeaderSize+pageHeaderSize || native.Uint16(value[bucketHeaderSize+8:]) != leafPage:
		return errPage
	}
	return w.node(value[bucketHeaderSize:])
}

func read(file io.ReaderAt, offset, size uint64) ([]byte, error) {
	data := make([]byte, size)
	_, err := file.ReadAt(data, int64(offset))
	return data, err
}
