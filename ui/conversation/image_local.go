package conversation

import (
	"encoding/base64"
	"strconv"
	"sync"

	"github.com/interlock/interlock/transcript"
)

// LocalImages is [Images] that last as long as the page. Its zero value is ready.
type LocalImages struct {
	mu       sync.Mutex
	added    int
	files    map[string][]byte
	attached map[string][]transcript.Image
}

// Add implements Images.
func (l *LocalImages) Add(_ string, data []byte) (transcript.Image, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.added++; l.files == nil {
		l.files = map[string][]byte{}
	}
	id := strconv.Itoa(l.added)
	l.files[id] = data
	return transcript.Image{ID: id, Type: transcript.ImageType(data)}, nil
}

// Data returns an image's file, or nil if it has been discarded.
func (l *LocalImages) Data(image transcript.Image) []byte {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.files[image.ID]
}

// URL implements Images.
func (l *LocalImages) URL(_ string, image transcript.Image) (string, error) {
	return "data:" + image.Type + ";base64," + base64.StdEncoding.EncodeToString(l.Data(image)), nil
}

// Discard implements Images.
func (l *LocalImages) Discard(_ string, image transcript.Image) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.files, image.ID)
}

// Attached implements Images.
func (l *LocalImages) Attached(session string) []transcript.Image {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.attached[session]
}

// SetAttached implements Images.
func (l *LocalImages) SetAttached(session string, images []transcript.Image) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.attached == nil {
		l.attached = map[string][]transcript.Image{}
	}
	l.attached[session] = images
}
