//go:build !js

package auditlog

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/interlock/interlock/control/audit"
)

// index holds entries, oldest first, in 24 bytes each. Entries hold no free
// text, so apart from their times, subjects and calls there are few kinds of them.
type index struct {
	rows     []row
	kinds    table[audit.Entry]
	subjects table[audit.Subject]
	// byTail finds a row's kind and subject by what follows the time on its line.
	byTail map[string]row
	// calls holds Entry.Call by row, and open the Started rows that have no end yet.
	calls map[int32]string
	open  map[callKey]int32
}

// maxTails bounds byTail, which saves nothing when most lines differ.
const maxTails = 4096

type row struct {
	unixNano      int64
	kind, subject int32
	// end is the row that ends a Started one, or 0, and ends marks such a row.
	end  int32
	ends bool
}

// table holds each distinct value once.
type table[T comparable] struct {
	values []T
	places map[T]int32
}

func (t *table[T]) place(value T) int32 {
	place, known := t.places[value]
	if !known {
		if t.places == nil {
			t.places = map[T]int32{}
		}
		place = int32(len(t.values))
		t.values, t.places[value] = append(t.values, value), place
	}
	return place
}

func (r row) time() time.Time { return time.Unix(0, r.unixNano).UTC() }

func (x *index) entry(i int) audit.Entry {
	r := x.rows[i]
	entry := x.kinds.values[r.kind]
	entry.Time, entry.Subject, entry.Call = r.time(), x.subjects.values[r.subject], x.calls[int32(i)]
	return entry
}

func (x *index) add(entry audit.Entry) row {
	kind := entry
	kind.Time, kind.Subject, kind.Call = time.Time{}, audit.Subject{}, ""
	added := row{unixNano: entry.Time.UnixNano(), kind: x.kinds.place(kind), subject: x.subjects.place(entry.Subject)}
	x.append(added, entry.Call)
	return added
}

// addLine passes over a line that is not an entry, such as one torn by a crash.
// It decodes each kind of line once, and after that only the time.
func (x *index) addLine(line []byte) {
	var at time.Time
	rest, usual := bytes.CutPrefix(line, []byte(`{"time":"`))
	stamp, tail, _ := bytes.Cut(rest, []byte(`"`))
	usual = usual && at.UnmarshalText(stamp) == nil
	if like, known := x.byTail[string(tail)]; usual && known {
		like.unixNano = at.UnixNano()
		x.append(like, "")
		return
	}
	var entry audit.Entry
	if json.Unmarshal(line, &entry) == nil && entry.Caller != "" {
		added := x.add(entry)
		if !usual || entry.Call != "" || len(x.byTail) == maxTails {
			return
		}
		// Only a line as Record writes it is sure to have no second time in its tail.
		if written, _ := json.Marshal(entry); bytes.Equal(written, bytes.TrimSpace(line)) {
			x.byTail[string(tail)] = added
		}
	}
}

// readIndex reads files in order. One that is missing is empty.
func readIndex(paths ...string) (*index, error) {
	x := &index{byTail: map[string]row{}, calls: map[int32]string{}, open: map[callKey]int32{}}
	for _, path := range paths {
		file, err := os.Open(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		if err := errors.Join(x.addLines(file), file.Close()); err != nil {
			return nil, err
		}
	}
	return x, nil
}

func (x *index) addLines(r io.Reader) error {
	lines := bufio.NewReaderSize(r, 64<<10)
	for {
		// A run of rubbish longer than the buffer comes in pieces, none an entry.
		line, err := lines.ReadSlice('\n')
		x.addLine(line)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return err
		}
	}
}
