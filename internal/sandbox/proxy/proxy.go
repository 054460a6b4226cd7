package proxy

import (
	"context"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"net/netip"
	"sync"
	"time"
)

// Config is what a Proxy is built from.
type Config struct {
	// Free lists the host:port pairs that need no answer, and Blocked the host names
	// that are refused unasked. A leading * stands for any start.
	Free, Blocked []string
	// Policy decides on the rest. With none, they are refused.
	Policy Policy
	// Inside connects to the confined process's own loopback.
	Inside func(netip.AddrPort) (net.Conn, error)
	// Own answers a request that is for the proxy itself.
	Own http.Handler
}

// maxConnections bounds what one confined process can hold open in the host.
const maxConnections = 1024

// Proxy serves one confined process.
type Proxy struct {
	config    Config
	server    *http.Server
	transport *http.Transport
	life      context.Context
	end       context.CancelFunc
	work      sync.WaitGroup

	mu sync.Mutex
	// asked ends the connections that needed an answer.
	asked context.Context
	cut   context.CancelFunc
}

// New returns a proxy that has no listener yet.
func New(config Config) *Proxy {
	p := &Proxy{config: config}
	p.life, p.end = context.WithCancel(context.Background())
	p.asked, p.cut = context.WithCancel(p.life)
	p.transport = &http.Transport{
		DialContext:        func(_ context.Context, _, address string) (net.Conn, error) { return p.dial(address, true) },
		DisableCompression: true, MaxIdleConnsPerHost: 16, IdleConnTimeout: time.Minute,
	}
	quiet := log.New(io.Discard, "", 0) // it would log the process's text
	forward := &httputil.ReverseProxy{
		Rewrite: func(*httputil.ProxyRequest) {}, Transport: p.transport, FlushInterval: -1, ErrorLog: quiet,
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) { fail(w, err) },
	}
	p.server = &http.Server{ErrorLog: quiet, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Method == http.MethodConnect:
			p.tunnel(w, r)
		case r.URL.IsAbs():
			forward.ServeHTTP(w, r)
		case config.Own != nil:
			config.Own.ServeHTTP(w, r)
		default:
			http.NotFound(w, r)
		}
	})}
	return p
}

func fail(w http.ResponseWriter, err error) {
	status := http.StatusBadGateway
	if errors.Is(err, errRefused) {
		status = http.StatusForbidden
	}
	http.Error(w, err.Error(), status)
}

// Serve answers on a listener, until Close.
func (p *Proxy) Serve(listener net.Listener) {
	p.work.Go(func() { _ = p.server.Serve(p.limit(listener)) })
}

// Forward passes a listener's connections to one address, under the same rules. It
// is for the clients that never use a proxy for loopback.
func (p *Proxy) Forward(listener net.Listener, address string) {
	listener = p.limit(listener)
	context.AfterFunc(p.life, func() { _ = listener.Close() })
	p.work.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			p.work.Go(func() {
				if server, err := p.dial(address, false); err == nil {
					p.join(client.(*leased), server)
				} else {
					_ = client.Close()
				}
			})
		}
	})
}

func (p *Proxy) tunnel(w http.ResponseWriter, r *http.Request) {
	server, err := p.dial(r.Host, true)
	if err != nil {
		fail(w, err)
		return
	}
	client, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		_ = server.Close()
		return
	}
	// Either failure shows again in the copy.
	_, _ = io.WriteString(client, "HTTP/1.1 200 Connection established\r\n\r\n")
	_, _ = io.CopyN(server, buffered, int64(buffered.Reader.Buffered()))
	p.join(client.(*leased), server)
}

// join copies both ways until the server is done, or the proxy is.
func (p *Proxy) join(client, server *leased) {
	defer func() { _, _ = client.Close(), server.Close() }()
	defer context.AfterFunc(p.life, func() { _ = client.Close() })()
	go func() {
		if _, err := io.Copy(server.TCPConn, client.TCPConn); err != nil {
			_ = server.Close()
		}
		_ = server.CloseWrite()
	}()
	_, _ = io.Copy(client.TCPConn, server.TCPConn)
}

// Cut ends the connections that needed an answer, so that later ones are decided afresh.
func (p *Proxy) Cut() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.cut()
	p.asked, p.cut = context.WithCancel(p.life)
}

// Close ends every listener and connection.
func (p *Proxy) Close() {
	p.end()
	_ = p.server.Close()
	p.transport.CloseIdleConnections()
	p.work.Wait()
}
