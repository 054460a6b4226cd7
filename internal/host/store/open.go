//go:build !js

package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/interlock/interlock/internal/disk"
	"github.com/interlock/interlock/preset"
)

// FileName is the store's name in the data folder.
const FileName = "interlock.db"

// The reasons for which Open refuses a store, leaving it as it is.
var (
	ErrInUse   = errors.New("another Interlock is using it; stop that one, or choose another folder with --data")
	ErrDamaged = errors.New(FileName + " is damaged")
	ErrNewer   = errors.New(FileName + " was written by a newer release")
)

// lockTimeout is short but not zero, which bbolt takes to mean for ever.
const lockTimeout = 100 * time.Millisecond

// Store is an open store. It is safe for concurrent use.
type Store struct{ db *bolt.DB }

// State is everything in a store but the transcripts.
type State struct {
	Settings Settings
	// Sessions are in order of Number.
	Sessions []Session
	Secrets  Secrets
	Plugins  map[string]Plugin
}

// Open opens the store in dir, making both if need be, and returns what it holds.
func Open(dir string) (*Store, State, error) {
	path := filepath.Join(dir, FileName)
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		if err := create(path); err != nil {
			return nil, State{}, err
		}
	}
	// Opening for writing can itself write, so the checks come first.
	if err := inspect(path); err != nil {
		return nil, State{}, err
	}
	db, err := open(path, bolt.Options{})
	if err != nil {
		return nil, State{}, err
	}
	var state State
	if err := db.View(state.load); err != nil {
		return nil, State{}, errors.Join(damaged(err), db.Close())
	}
	return &Store{db}, state, nil
}

// InUse reports whether a running host has the store in dir.
func InUse(dir string) bool {
	db, err := open(filepath.Join(dir, FileName), bolt.Options{ReadOnly: true})
	if err == nil {
		_ = db.Close() // nothing was written
	}
	return errors.Is(err, ErrInUse)
}

// Close releases the file.
func (s *Store) Close() error { return s.db.Close() }

func open(path string, options bolt.Options) (*bolt.DB, error) {
	options.Timeout = lockTimeout
	db, err := bolt.Open(path, 0o600, &options)
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, ErrInUse
	}
	return db, err
}

// create builds the file under another name, so that a crash cannot leave half
// of one. A link, unlike a rename, cannot replace the store of a racing host.
func create(path string) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	draft := path + ".new-" + strconv.Itoa(os.Getpid())
	defer func() { _ = os.Remove(draft) }() // a draft that is left over is never read
	db, err := open(draft, bolt.Options{})
	if err != nil {
		return err
	}
	if err := errors.Join(db.Update(initialize), db.Close()); err != nil {
		return err
	}
	if err := os.Link(draft, path); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return disk.SyncDir(dir)
}

func initialize(tx *bolt.Tx) error {
	for _, name := range [][]byte{metaBucket, singlesBucket, sessionsBucket, entriesBucket} {
		if _, err := tx.CreateBucketIfNotExists(name); err != nil {
			return err
		}
	}
	singles := tx.Bucket(singlesBucket)
	return errors.Join(
		tx.Bucket(metaBucket).Put(formatKey, []byte(strconv.Itoa(Format))),
		put(singles, settingsKey, Settings{Default: preset.WorkspaceWrite, DefaultRevision: 1}),
		put(singles, secretsKey, Secrets{}),
		put(singles, pluginsKey, map[string]Plugin{}),
	)
}

func (state *State) load(tx *bolt.Tx) error {
	singles := tx.Bucket(singlesBucket)
	return errors.Join(
		unseal(settingsKey, singles.Get(settingsKey), &state.Settings),
		unseal(secretsKey, singles.Get(secretsKey), &state.Secrets),
		unseal(pluginsKey, singles.Get(pluginsKey), &state.Plugins),
		tx.Bucket(sessionsBucket).ForEach(func(key, value []byte) error {
			var session Session
			err := unseal(key, value, &session)
			state.Sessions = append(state.Sessions, session)
			return err
		}),
	)
}

func damaged(cause error) error {
	return fmt.Errorf("%w (%w) and was left as it is; restore a backup, or move it away to start afresh", ErrDamaged, cause)
}
