// Package loopback serves HTTP to this computer alone, under exact origins.
package loopback

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Server is a listener with the origin that it answers to.
type Server struct {
	listener net.Listener
	// ipv6 is the same port of ::1, if [ListenForNames] has bound it.
	ipv6    net.Listener
	host    string
	http    *http.Server
	serving sync.WaitGroup
}

// ports holds those on which this process is listening.
var ports sync.Map

// Serves reports whether one of this process's own servers has a port.
func Serves(port int) bool {
	_, ok := ports.Load(port)
	return ok
}

// Parse reads HOST:PORT, and refuses a host that is not loopback. No name is
// looked up: localhost means 127.0.0.1.
func Parse(addr string) (netip.AddrPort, error) {
	host, digits, err := net.SplitHostPort(strings.TrimSpace(addr))
	if err != nil {
		return netip.AddrPort{}, errors.New("it must be HOST:PORT, as in 127.0.0.1:7420")
	}
	port, err := strconv.ParseUint(digits, 10, 16)
	if err != nil {
		return netip.AddrPort{}, errors.New("the port must be a number from 0 to 65535")
	}
	if strings.EqualFold(host, "localhost") {
		host = "127.0.0.1"
	}
	ip, err := netip.ParseAddr(host)
	if err != nil || !ip.IsLoopback() || ip.Zone() != "" {
		return netip.AddrPort{}, fmt.Errorf("the host must be loopback, such as 127.0.0.1; "+
			"from another computer, use SSH forwarding: ssh -L %[1]d:127.0.0.1:%[1]d HOST", port)
	}
	return netip.AddrPortFrom(ip.Unmap(), uint16(port)), nil
}

// Listen binds an address that Parse accepts.
func Listen(addr string) (*Server, error) {
	parsed, err := Parse(addr)
	if err != nil {
		return nil, err
	}
	listener, err := bind(parsed)
	if err != nil {
		return nil, err
	}
	ports.Store(listener.Addr().(*net.TCPAddr).Port, listener)
	// Browsers leave the default port out of Host and Origin.
	return &Server{listener: listener, host: strings.TrimSuffix(listener.Addr().String(), ":80")}, nil
}

// ListenForNames binds a port for names under localhost. Browsers try both ::1 and
// 127.0.0.1 for those, so another program could answer on whichever was left free.
func ListenForNames(port int) (*Server, error) {
	s, err := Listen("127.0.0.1:" + strconv.Itoa(port))
	if err != nil {
		return nil, err
	}
	if s.ipv6, err = bind(netip.AddrPortFrom(netip.IPv6Loopback(), uint16(port))); err != nil && hasIPv6() {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func hasIPv6() bool {
	listener, err := bind(netip.AddrPortFrom(netip.IPv6Loopback(), 0))
	return err == nil && listener.Close() == nil
}

func bind(addr netip.AddrPort) (net.Listener, error) {
	listener, err := net.Listen("tcp", addr.String())
	if call, ok := errors.AsType[*os.SyscallError](err); ok {
		return nil, call.Err
	}
	return listener, err
}

func (s *Server) listeners() []net.Listener {
	if s.ipv6 == nil {
		return []net.Listener{s.listener}
	}
	return []net.Listener{s.listener, s.ipv6}
}

// Origin returns the server's origin, such as http://127.0.0.1:7420.
func (s *Server) Origin() string { return "http://" + s.host }

// Addressed reports whether a request is for the server's own origin.
func (s *Server) Addressed(r *http.Request) bool { return Addressed(r, s.Origin()) }

// Addressed reports whether a request names an origin exactly, and comes from no
// page or from one of that origin's. A rebound DNS name fails the first test.
func Addressed(r *http.Request, origin string) bool {
	origins := r.Header.Values("Origin")
	return "http://"+r.Host == origin && (len(origins) == 0 || len(origins) == 1 && origins[0] == origin)
}

// Serve answers requests in the background, until Close.
func (s *Server) Serve(handler http.Handler, log *slog.Logger) {
	s.http = &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			h := w.Header()
			h.Set("X-Content-Type-Options", "nosniff")
			h.Set("Cross-Origin-Resource-Policy", "same-origin")
			h.Set("Referrer-Policy", "strict-origin")
			// Every port of an address is one site. This asks for a process apart.
			h.Set("Origin-Agent-Cluster", "?1")
			handler.ServeHTTP(w, r)
		}),
		DisableGeneralOptionsHandler: true,
		ReadHeaderTimeout:            10 * time.Second,
		IdleTimeout:                  2 * time.Minute,
		ErrorLog:                     slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	for _, listener := range s.listeners() {
		s.serving.Go(func() {
			if err := s.http.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
				log.Error("stopped listening", "address", listener.Addr(), "error", err)
			}
		})
	}
}

// Close frees the port, and ends every connection but those that were upgraded.
func (s *Server) Close() error {
	defer ports.CompareAndDelete(s.listener.Addr().(*net.TCPAddr).Port, s.listener)
	if s.http == nil {
		var errs []error
		for _, listener := range s.listeners() {
			errs = append(errs, listener.Close())
		}
		return errors.Join(errs...)
	}
	defer s.serving.Wait()
	return s.http.Close()
}
