package proxy

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/interlock/interlock/internal/loopback"
)

const dialTimeout = 30 * time.Second

var errRefused = errors.New("Interlock's sandbox refused the connection") //nolint:staticcheck // a name

// leased is a connection that gives something back when it is closed.
type leased struct {
	*net.TCPConn
	release func() bool
}

func (c *leased) Close() error {
	c.release()
	return c.TCPConn.Close()
}

// bind ends a connection with the context that allowed it.
func bind(ctx context.Context, conn net.Conn) *leased {
	return &leased{conn.(*net.TCPConn), context.AfterFunc(ctx, func() { _ = conn.Close() })}
}

// dial connects to an address, if that is allowed. With inside set, a server on the
// process's own loopback comes before one on this computer's.
func (p *Proxy) dial(address string, inside bool) (*leased, error) {
	to, err := Parse(address)
	if err != nil {
		return nil, err
	}
	addrs := knownAddresses(p.life, to.Host)
	for _, addr := range addrs {
		if inside && p.config.Inside != nil && (addr.IsLoopback() || addr.IsUnspecified()) {
			if conn, err := p.config.Inside(netip.AddrPortFrom(addr, uint16(to.Port))); err == nil {
				return bind(p.life, conn), nil
			}
		}
	}

	refused := fmt.Errorf("%w to %s", errRefused, to)
	ctx, free := p.life, p.free(to, addrs)
	if !free {
		p.mu.Lock()
		ctx = p.asked
		p.mu.Unlock()
	}
	decide := func() bool {
		to.Local = slices.ContainsFunc(addrs, isLocal)
		if matches(p.config.Blocked, to.Host) || loopback.Serves(to.Port) && slices.ContainsFunc(addrs, isThisComputer) {
			if p.config.Policy != nil {
				p.config.Policy.Refused(to)
			}
			return false
		}
		return free || p.config.Policy != nil && p.config.Policy.Reach(ctx, to)
	}
	// A look-up would carry the name itself out, so that waits for the answer too.
	if !decide() {
		return nil, refused
	}
	upstream := upstreamFor(to)
	if addrs == nil {
		if addrs, err = lookUp(ctx, to.Host); err != nil && upstream == nil {
			return nil, err
		}
		if slices.ContainsFunc(addrs, isLocal) && !decide() {
			return nil, refused
		}
	}

	limited, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	conn, err := connect(limited, to, addrs, upstream)
	if err != nil {
		return nil, err
	}
	return bind(ctx, conn), nil
}

// free takes localhost and its addresses for the same host.
func (p *Proxy) free(to Destination, addrs []netip.Addr) bool {
	port := ":" + strconv.Itoa(to.Port)
	return matches(p.config.Free, to.String()) || slices.Contains(addrs, netip.AddrFrom4([4]byte{127, 0, 0, 1})) &&
		(slices.Contains(p.config.Free, "localhost"+port) || slices.Contains(p.config.Free, "127.0.0.1"+port))
}

func matches(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		end, wild := strings.CutPrefix(strings.ToLower(pattern), "*")
		return name == end || wild && strings.HasSuffix(name, end)
	})
}

var hostName = regexp.MustCompile(`^[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*$`)

// Parse reads host:port, in the one spelling that is shown and remembered.
func Parse(address string) (Destination, error) {
	host, digits, _ := net.SplitHostPort(address)
	host = strings.TrimSuffix(strings.ToLower(host), ".")
	port, err := strconv.ParseUint(digits, 10, 16)
	if addr, notIP := netip.ParseAddr(host); notIP == nil && addr.Zone() == "" {
		host = addr.Unmap().String()
	} else if len(host) > 253 || !hostName.MatchString(host) {
		port = 0
	}
	if err != nil || port == 0 {
		return Destination{}, fmt.Errorf("%w: %.80q is not a host and port", errRefused, address)
	}
	return Destination{Host: host, Port: int(port)}, nil
}
