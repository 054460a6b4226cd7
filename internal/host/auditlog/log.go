//go:build !js

// Package auditlog keeps the audit as JSON lines in the data folder.
//
// New entries go to audit.jsonl. When that is full it becomes audit.1.jsonl, and
// the dangerous entries of the file that it replaces move to audit.kept.jsonl.
// There, an entry is only ever displaced by thousands of newer ones that differ
// from it in nothing but their time and subject, so no flood can push another's out.
package auditlog

import (
	"encoding/json"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"sync"

	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/disk"
	"github.com/interlock/interlock/internal/limits"
)

// FileName is the file that new entries go to.
const FileName = "audit.jsonl"

const (
	previousName = "audit.1.jsonl"
	keptName     = "audit.kept.jsonl"
	draftName    = "audit.kept.new"
)

// Log is a control.Auditor that can also be queried.
type Log struct {
	dir    string
	logger *slog.Logger
	// Tests lower these two.
	fileBytes int64
	keptAlike int

	mu   sync.Mutex
	file *os.File // nil after a failure, until the next entry reopens it
	size int64
	// torn says that the file ends in part of a line.
	torn    bool
	failing bool
	// index is nil until a query needs it.
	index *index
}

// Open opens the log in a data folder that this process has locked.
func Open(dir string, logger *slog.Logger) (*Log, error) {
	l := &Log{dir: dir, logger: logger, fileBytes: limits.AuditFileBytes, keptAlike: limits.AuditKeptAlike}
	if err := l.settle(); err != nil {
		return nil, err
	}
	return l, l.open()
}

// Record appends an entry. A Started one is on disk when it returns.
func (l *Log) Record(entry audit.Entry) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	err := l.write(entry)
	if err != nil {
		_ = l.close() // reopening finds out how much was written
		l.index = nil
		if !l.failing {
			l.logger.Error("cannot write the audit log; dangerous operations are refused until it can be", "error", err)
		}
	} else if l.index != nil {
		l.index.add(entry)
	}
	l.failing = err != nil
	return err
}

func (l *Log) write(entry audit.Entry) error {
	line, err := json.Marshal(entry)
	if err != nil {
		return err
	}
	if l.size >= l.fileBytes {
		if err := l.rotate(); err != nil {
			return err
		}
	}
	if l.file == nil {
		if err := l.open(); err != nil {
			return err
		}
	}
	if l.torn {
		line = append([]byte{'\n'}, line...)
	}
	n, err := l.file.Write(append(line, '\n'))
	l.size, l.torn = l.size+int64(n), false
	if err == nil && entry.Outcome == audit.Started {
		err = l.file.Sync()
	}
	return err
}

func (l *Log) open() error {
	file, err := os.OpenFile(l.path(FileName), os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	last := []byte{'\n'}
	info, err := file.Stat()
	if err == nil && info.Size() > 0 {
		_, err = file.ReadAt(last, info.Size()-1)
	} else if err == nil {
		err = disk.SyncDir(l.dir)
	}
	if err != nil {
		return errors.Join(err, file.Close())
	}
	l.file, l.size, l.torn = file, info.Size(), last[0] != '\n'
	return nil
}

// Close syncs and closes the file.
func (l *Log) Close() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.close()
}

func (l *Log) close() error {
	if l.file == nil {
		return nil
	}
	file := l.file
	l.file = nil
	return errors.Join(file.Sync(), file.Close())
}

func (l *Log) path(name string) string { return filepath.Join(l.dir, name) }
