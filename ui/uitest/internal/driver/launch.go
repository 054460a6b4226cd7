package driver

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

// CallTimeout ends a call to a browser that has hung.
const CallTimeout = 2 * time.Minute

// Find returns the program that an environment variable names, or else the
// first of names that is installed.
func Find(variable string, names ...string) (string, error) {
	if path := os.Getenv(variable); path != "" {
		found, err := exec.LookPath(path)
		if err != nil {
			return "", fmt.Errorf("%s: %w", variable, err)
		}
		return found, nil
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%[1]s is not on PATH: install it (on Debian, apt-get install %[1]s) or set %[2]s to its path", names[0], variable)
}

// Home returns the environment that keeps a browser's files inside dir.
func Home(dir string) []string {
	// X11 would look for the display's authority file in the new home.
	authority := cmp.Or(os.Getenv("XAUTHORITY"), filepath.Join(os.Getenv("HOME"), ".Xauthority"))
	return []string{"HOME=" + dir, "XDG_CONFIG_HOME=" + dir, "XDG_CACHE_HOME=" + dir, "XDG_DATA_HOME=" + dir, "XAUTHORITY=" + authority}
}

// Recorder builds a Log from events that arrive on other goroutines.
type Recorder struct {
	mu  sync.Mutex
	log Log
}

// Problem records a console error or warning.
func (r *Recorder) Problem(text string) { r.add(&r.log.Problems, text) }

// Request records a URL.
func (r *Recorder) Request(url string) { r.add(&r.log.Requests, url) }

// Sent records a WebSocket message.
func (r *Recorder) Sent(message string) { r.add(&r.log.Sent, message) }

func (r *Recorder) add(list *[]string, entry string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	*list = append(*list, entry)
}

// Snapshot returns a copy of the log so far.
func (r *Recorder) Snapshot() Log {
	r.mu.Lock()
	defer r.mu.Unlock()
	return Log{slices.Clone(r.log.Problems), slices.Clone(r.log.Requests), slices.Clone(r.log.Sent)}
}
