//go:build !js

package store

import (
	"cmp"
	"encoding/binary"
	"errors"
	"hash/fnv"
	"os"
)

// bbolt trusts its file. One wrong byte can make it read unmapped memory, go back
// a transaction without a word, or follow a loop until memory runs out. So format
// 1's pages are read here. The layout is version 2 of bbolt's file format, from
// its package internal/common.
const (
	pageHeaderSize   = 16 // id 8, flags 2, count 2, overflow 4
	elementSize      = 16 // branch: pos 4, ksize 4, child 8; leaf: flags 4, pos 4, ksize 4, vsize 4
	bucketHeaderSize = 16 // root 8, sequence 8
	metaSize         = 64 // root at 16, txid at 48, checksum at 56

	branchPage, leafPage = 0x01, 0x02
)

var (
	native    = binary.NativeEndian
	errPage   = errors.New("a page is malformed")
	errHeader = errors.New("a header does not match its checksum")
)

type boltFile struct {
	file     *os.File
	pageSize uint64
}

// treeWalk goes round damage, and keeps the first sign of it.
type treeWalk struct {
	boltFile
	// seen has a place for each page of the file.
	seen []bool
	err  error
}

// walk visits each record of a bucket that it can reach. It returns how many
// there should be, which format 1 kept as the bucket's sequence.
func (f boltFile) walk(bucket string, visit func(key, value []byte)) (count uint64, err error) {
	info, err := f.file.Stat()
	if err != nil {
		return 0, err
	}
	w := treeWalk{boltFile: f, seen: make([]bool, uint64(info.Size())/max(f.pageSize, 1))}
	found := false
	w.node(w.page(w.root()), func(name, header []byte) {
		if string(name) != bucket || len(header) < bucketHeaderSize {
			return
		}
		found, count = true, native.Uint64(header[8:])
		if root := native.Uint64(header); root != 0 {
			w.node(w.page(root), visit)
		} else {
			w.node(header[bucketHeaderSize:], visit) // a small bucket holds its one leaf
		}
	})
	if !found {
		w.fault(errors.New("it has no " + bucket))
	}
	return count, w.err
}

func (w *treeWalk) fault(err error) { w.err = cmp.Or(w.err, err) }

// root returns the page that the newer of the two headers names.
func (w *treeWalk) root() (root uint64) {
	var newest uint64
	for page := range uint64(2) {
		meta, sum := w.read(page*w.pageSize+pageHeaderSize, metaSize), fnv.New64a()
		if meta == nil {
			continue
		}
		if sum.Write(meta[:56]); sum.Sum64() != native.Uint64(meta[56:]) {
			w.fault(errHeader)
		} else if txid := native.Uint64(meta[48:]); txid >= newest {
			root, newest = native.Uint64(meta[16:]), txid
		}
	}
	return root
}

// page reads a page with its overflow, the one time that it may be reached.
func (w *treeWalk) page(id uint64) []byte {
	if id < 2 || id >= uint64(len(w.seen)) || w.seen[id] {
		return nil
	}
	w.seen[id] = true
	header := w.read(id*w.pageSize, pageHeaderSize)
	if header == nil || native.Uint64(header) != id {
		return nil
	}
	pages := min(1+uint64(native.Uint32(header[12:])), uint64(len(w.seen))-id)
	return w.read(id*w.pageSize, pages*w.pageSize)
}

func (w *treeWalk) node(page []byte, visit func(key, value []byte)) {
	if len(page) < pageHeaderSize {
		w.fault(errPage)
		return
	}
	kind, count := native.Uint16(page[8:]), int(native.Uint16(page[10:]))
	if kind != leafPage && kind != branchPage || pageHeaderSize+count*elementSize > len(page) {
		w.fault(errPage)
		return
	}
	for i := range count {
		element := page[pageHeaderSize+i*elementSize:]
		field := func(n int) uint64 { return uint64(native.Uint32(element[4*n:])) }
		switch {
		case kind == branchPage:
			w.node(w.page(native.Uint64(element[8:])), visit)
		case field(1)+field(2)+field(3) > uint64(len(element)):
			w.fault(errPage)
		default:
			record := element[field(1):]
			visit(record[:field(2)], record[field(2):][:field(3)])
		}
	}
}

func (w *treeWalk) read(offset, size uint64) []byte {
	data := make([]byte, size)
	if _, err := w.file.ReadAt(data, int64(offset)); err != nil {
		w.fault(err)
		return nil
	}
	return data
}
