//go:build !js

package plugins

import (
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/internal/loopback"
)

// address is where a panel is served. The browser ties storage to the origin, so it
// never changes and is never another plugin's. Cookies ignore ports, hence the host
// name: each one directly under localhost is a site apart, and a secure context.
type address struct {
	origin string
	port   int
	// former is the origin under which browsers may still hold its storage, if any.
	former string
}

func addressOf(id string, record store.Plugin) address {
	if record.Host != "" {
		return address{origin: fmt.Sprintf("http://%s:%d", record.Host, record.Port), port: record.Port}
	}
	// It keeps its port, which the user may be forwarding.
	return address{
		origin: fmt.Sprintf("http://%s:%d", hostName(id, strconv.Itoa(record.Port)), record.Port),
		port:   record.Port,
		former: fmt.Sprintf("http://127.0.0.1:%d", record.Port),
	}
}

// hostName makes one DNS label of any id. The suffix sets it apart from the same id in
// another data folder, and from the names that people give their own servers.
func hostName(id, suffix string) string { return "panel-" + id + "-" + suffix + ".localhost" }

// The shared port is below those that systems hand out for outgoing connections, so
// that it is likely to be free at the next start.
const (
	firstPort = 20000
	portCount = 12000
)

// ports are the panels' listeners.
type ports struct {
	// shared is the port of every new plugin. It is known before there is one, so that
	// a page that is already open may frame it.
	shared int
	// spares take its place if it is busy. There are none once a plugin has it.
	spares []int
	bound  map[int]*loopback.Server
	busy   map[int]bool
}

func newPorts(data string, records map[string]store.Plugin) ports {
	p := ports{bound: map[int]*loopback.Server{}, busy: map[int]bool{}}
	used := map[int]bool{}
	for _, record := range records {
		if used[record.Port] = true; record.Host != "" {
			p.shared = record.Port
			return p
		}
	}
	start := int(crc32.ChecksumIEEE([]byte(data)) % portCount)
	for i := start; i < start+portCount && len(p.spares) < 100; i++ {
		if port := firstPort + i%portCount; !used[port] {
			p.spares = append(p.spares, port)
		}
	}
	p.takeSpare()
	return p
}

func (p *ports) takeSpare() bool {
	if len(p.spares) == 0 {
		return false
	}
	p.shared, p.spares = p.spares[0], p.spares[1:]
	return true
}

// place binds a plugin's port, and fills in the record of a plugin that has none.
func (p *ports) place(id string, record store.Plugin) (store.Plugin, error) {
	if record.Port != 0 {
		return record, p.bind(record.Port)
	}
	if p.shared == 0 {
		return record, fault("noPort")
	}
	err := p.bind(p.shared)
	for err != nil && p.takeSpare() {
		err = p.bind(p.shared)
	}
	record.Host, record.Port = hostName(id, strings.ToLower(rand.Text()[:8])), p.shared
	return record, err
}

func (p *ports) bind(port int) error {
	if p.bound[port] != nil {
		return nil
	}
	server, err := loopback.ListenForNames(port)
	if p.busy[port] = err != nil; err != nil {
		return fault("port", "Port", strconv.Itoa(port), "Cause", err.Error())
	}
	p.bound[port] = server
	return nil
}

// sources leaves out the ports that another program is known to have.
func (p *ports) sources(records map[string]store.Plugin) (sources []string) {
	if !p.busy[p.shared] {
		sources = append(sources, "http://*.localhost:"+strconv.Itoa(p.shared))
	}
	for _, id := range slices.Sorted(maps.Keys(records)) {
		if at := addressOf(id, records[id]); at.former != "" && !p.busy[at.port] {
			sources = append(sources, at.origin, at.former)
		}
	}
	return sources
}

func (p *ports) close() error {
	var errs []error
	for _, server := range p.bound {
		errs = append(errs, server.Close())
	}
	return errors.Join(errs...)
}
