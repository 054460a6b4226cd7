//go:build !js

package host

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/disk"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/transcript"
)

// AddImage stores an image for a prompt that is being written.
func (h *Host) AddImage(ctx context.Context, id string, data []byte) (image transcript.Image, err error) {
	s, _, err := h.find(id)
	placed(ctx)
	switch image.Type = transcript.ImageType(data); {
	case err != nil:
		return image, err
	case image.Type == "":
		return image, refuse(control.InvalidParams, "image.type")
	case len(data) > transcript.MaxImageBytes:
		return image, refuse(control.LimitExceeded, "image.large", "MB", megabytes(transcript.MaxImageBytes))
	}
	if image.ID, err = h.store.AddImage(s.number, data); err != nil {
		return image, notSaved(err)
	}
	return image, nil
}

// Image reads one of a session's images.
func (h *Host) Image(ctx context.Context, id, image string) (agent.Attachment, error) {
	s, _, err := h.find(id)
	if placed(ctx); err != nil {
		return agent.Attachment{}, err
	}
	return s.image(image)
}

// DiscardImage removes an image, unless it has been sent.
func (h *Host) DiscardImage(id, image string) error {
	s, _, err := h.find(id)
	if err != nil {
		return err
	}
	return h.store.DiscardImage(s.number, image)
}

func (s *session) image(id string) (agent.Attachment, error) {
	data, err := s.host.store.Image(s.number, id)
	image := agent.Attachment{Type: transcript.ImageType(data), Data: data}
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return image, refuse(control.StorageFailed, "image.unreadable", "Cause", disk.Cause(err).Error())
	case image.Type == "":
		return image, refuse(control.NotFound, "image.missing")
	}
	return image, nil
}

// keepImages checks a prompt's images, and has them last as long as the session.
func (s *session) keepImages(ids []string) (images []transcript.Image, err error) {
	s.host.mu.Lock()
	// An agent that has yet to say will refuse them itself.
	refuses := s.kind.Shell || s.offer.heard && !s.offer.takesImages
	s.host.mu.Unlock()
	switch {
	case len(ids) > 0 && refuses:
		return nil, refuse(control.InvalidParams, "image.refused")
	case len(ids) > transcript.MaxImages:
		return nil, refuse(control.LimitExceeded, "images.many", "Max", strconv.Itoa(transcript.MaxImages))
	}
	size := 0
	for _, id := range ids {
		image, err := s.image(id)
		if err != nil {
			return nil, err
		}
		images, size = append(images, transcript.Image{ID: id, Type: image.Type}), size+len(image.Data)
	}
	if size > transcript.MaxImagesBytes {
		return nil, refuse(control.LimitExceeded, "images.large", "MB", megabytes(transcript.MaxImagesBytes))
	}
	for _, id := range ids {
		if err := s.host.store.KeepImage(s.number, id); err != nil {
			return nil, notSaved(disk.Cause(err))
		}
	}
	return images, nil
}

func megabytes(size int) string { return strconv.FormatFloat(float64(size)/1e6, 'f', -1, 64) }

// attachments returns a turn's images, and the files that it mentions. An agent may
// read such a file without asking, so only the user can mention one.
func (s *session) attachments(t *turn) (attached []agent.Attachment, err error) {
	for _, sent := range t.entry.Images {
		image, err := s.image(sent.ID)
		if err != nil {
			return nil, err
		}
		attached = append(attached, image)
	}
	if t.sender != control.User {
		return attached, nil
	}
	looked := 0
	for paths := range transcript.Mentions(t.entry.Text) {
		if looked++; looked > limits.Mentions {
			break
		}
		if i := slices.IndexFunc(paths, s.project.Has); i >= 0 {
			path := filepath.Join(s.project.Dir(), paths[i])
			if !slices.ContainsFunc(attached, func(a agent.Attachment) bool { return a.Path == path }) {
				attached = append(attached, agent.Attachment{Path: path})
			}
		}
	}
	return attached, nil
}
