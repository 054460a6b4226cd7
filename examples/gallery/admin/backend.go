package admin

import (
	"context"
	"slices"
	"sync"
	"time"
)

// Service is one row.
type Service struct {
	ID           int
	Name, Region string
	// Protected keeps it from being deleted.
	Protected bool
}

// Backend stands in for a server.
type Backend struct {
	// RoundTrip is the wait before each change, which may fail it.
	RoundTrip func(context.Context) error

	mu       sync.Mutex
	services []Service
	lastID   int
}

// NewBackend returns one with a few services, slow enough for busy states to be seen.
func NewBackend() *Backend {
	return &Backend{
		RoundTrip: func(ctx context.Context) error {
			select {
			case <-time.After(600 * time.Millisecond):
			case <-ctx.Done():
			}
			return ctx.Err()
		},
		services: []Service{{1, "api", "eg", false}, {2, "web", "ec", false}, {3, "billing", "is", false}, {4, "ledger", "jp", true}},
		lastID:   4,
	}
}

// List returns the services.
func (b *Backend) List() []Service {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.services)
}

// Save replaces a service, or adds one that has no ID.
func (b *Backend) Save(ctx context.Context, service Service) error {
	if err := b.RoundTrip(ctx); err != nil {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	switch i := slices.IndexFunc(b.services, func(s Service) bool { return s.ID == service.ID }); {
	case slices.ContainsFunc(b.services, func(s Service) bool { return s.Name == service.Name && s.ID != service.ID }):
		return messages.Text("error.taken", "Name", service.Name).Err()
	case i >= 0:
		b.services[i] = service
	case service.ID != 0:
		return messages.Text("error.gone").Err()
	default:
		b.lastID++
		service.ID = b.lastID
		b.services = append(b.services, service)
	}
	return nil
}

// Delete removes services by ID.
func (b *Backend) Delete(ctx context.Context, ids ...int) error {
	if err := b.RoundTrip(ctx); err != nil {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.services = slices.DeleteFunc(b.services, func(s Service) bool { return slices.Contains(ids, s.ID) })
	return nil
}
