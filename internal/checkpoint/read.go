//go:build !js

package checkpoint

import (
	"context"
	"crypto/sha256"
	"os"
	"slices"
	"sync"
)

// A batch is committed at either size, so the log stays short and a Stop loses little.
const (
	batchFiles = 10_000
	batchBytes = 16 << 20
)

// readers is how many files are read at once. A disk with nothing cached answers
// several in the time of one.
const readers = 8

// contents is what a finding's file held, or why it could not be read.
type contents struct {
	*finding
	data []byte
	hash [sha256.Size]byte
	err  error
}

// readBatch begins to read the first batch of findings, and returns the rest.
func readBatch(ctx context.Context, root *os.Root, found []*finding) (wait func() []contents, rest []*finding) {
	var batch []contents
	for bytes := int64(0); len(batch) < min(len(found), batchFiles) && bytes < batchBytes; {
		f := found[len(batch)]
		if batch = append(batch, contents{finding: f}); f.toRead() {
			bytes += f.after.Size
		}
	}
	var reading sync.WaitGroup
	for share := range slices.Chunk(batch, len(batch)/readers+1) {
		reading.Go(func() {
			reader := &folders{top: root}
			defer reader.leave(0)
			for i := range share {
				if c := &share[i]; c.toRead() {
					if c.err = ctx.Err(); c.err == nil {
						c.data, c.err = reader.read(c.path, c.after.isLink())
						c.hash = sha256.Sum256(c.data)
					}
				}
			}
		})
	}
	return func() []contents { reading.Wait(); return batch }, found[len(batch):]
}
