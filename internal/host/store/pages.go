//go:build !js

package store

import (
	"bytes"
	"encoding/binary"
	"io"
	"iter"
)

// Two jobs need more than SQL shows: scrubbing a page, and salvaging a file that
// SQLite will not open. The layout is that of https://sqlite.org/fileformat2.html.
const (
	tableLeaf      = 0x0d
	leafHeaderSize = 8 // type 1, first free block 2, cells 2, start of content 2, fragments 1

	logSuffix       = "-wal"
	logHeaderSize   = 32 // the salt is at 16
	frameHeaderSize = 24 // page 4, size of the file after a commit 4, salt 8, checksum 8
)

var big = binary.BigEndian

// readLog returns where the last committed version of each page lies in a
// write-ahead log, and how many pages the file then has.
func readLog(log io.ReaderAt) (offsets map[uint32]int64, pages uint32) {
	offsets = map[uint32]int64{}
	header, frame := make([]byte, logHeaderSize), make([]byte, frameHeaderSize)
	if _, err := log.ReadAt(header, 0); err != nil {
		return offsets, 0
	}
	var pending []uint32
	for at := int64(logHeaderSize); ; at += frameHeaderSize + pageSize {
		if _, err := log.ReadAt(frame, at); err != nil || !bytes.Equal(frame[8:16], header[16:24]) {
			return offsets, pages
		}
		if pending = append(pending, big.Uint32(frame)); big.Uint32(frame[4:]) != 0 {
			for i, page := range pending {
				offsets[page] = at + frameHeaderSize - int64(len(pending)-1-i)*(frameHeaderSize+pageSize)
			}
			pending, pages = pending[:0], big.Uint32(frame[4:])
		}
	}
}

// cellOffsets returns where a table leaf's cells start, if its header is sound.
func cellOffsets(page []byte) (offsets []int) {
	count := int(big.Uint16(page[3:]))
	if page[0] != tableLeaf || leafHeaderSize+2*count > len(page) {
		return nil
	}
	for i := range count {
		offsets = append(offsets, int(big.Uint16(page[leafHeaderSize+2*i:])))
	}
	return offsets
}

// leafGap returns the part of a table leaf between its index and its cells, or
// nothing if the two disagree on where that is.
func leafGap(page []byte) []byte {
	from, to := leafHeaderSize+2*int(big.Uint16(page[3:])), int(big.Uint16(page[5:]))
	if from > to || to > len(page) {
		return nil
	}
	for _, offset := range cellOffsets(page) {
		if offset < to {
			return nil
		}
	}
	return page[from:to]
}

// pageReader returns a page by its number, counted from 1, or nil.
type pageReader func(number uint32) []byte

// looseRecords yields each record that is intact on any of so many pages,
// whatever has become of the tree above it.
func looseRecords(read pageReader, pages uint32) iter.Seq2[int64, []byte] {
	return func(yield func(int64, []byte) bool) {
		for number := range pages {
			page := read(number + 1)
			if page == nil {
				continue
			}
			for _, offset := range cellOffsets(page) {
				id, record := readCell(read, page[min(offset, len(page)):])
				if intact(keyOf(id), record) && !yield(id, record) {
					return
				}
			}
		}
	}
}

// readCell returns a row's id and its last column, or nonsense.
func readCell(read pageReader, cell []byte) (id int64, record []byte) {
	const (
		mostLocal  = pageSize - 35
		leastLocal = (pageSize-12)*32/255 - 23
		perPage    = pageSize - 4
		largest    = 1 << 27 // above any record, and it ends a chain that loops
	)
	size, cell := varint(cell)
	id, cell = varint(cell)
	local := size
	if size > mostLocal {
		if local = leastLocal + (size-leastLocal)%perPage; local > mostLocal {
			local = leastLocal
		}
	}
	if size <= 0 || size > largest || local > int64(len(cell)) {
		return id, nil
	}
	payload := bytes.Clone(cell[:local])
	for next := cell[local:]; int64(len(payload)) < size; {
		if len(next) < 4 {
			return id, nil
		}
		if next = read(big.Uint32(next)); next == nil {
			return id, nil
		}
		payload = append(payload, next[4:]...)
	}
	// The id's own column takes no room, so all that follows the header is the record.
	headerSize, _ := varint(payload)
	return id, payload[min(max(headerSize, 0), size):size]
}

// varint reads SQLite's kind, which is big-endian and takes all of a ninth byte.
func varint(data []byte) (value int64, rest []byte) {
	for i, c := range data {
		if i == 8 {
			return value<<8 | int64(c), data[i+1:]
		}
		if value = value<<7 | int64(c&0x7f); c < 0x80 {
			return value, data[i+1:]
		}
	}
	return 0, nil
}
