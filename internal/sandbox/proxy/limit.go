package proxy

import (
	"context"
	"net"
	"sync"
)

// limited is a listener that waits while maxConnections are open. Unlike netutil's, it
// leaves each TCPConn in reach, so that the kernel can copy between two by itself.
type limited struct {
	net.Listener
	life context.Context
	open chan struct{}
}

func (p *Proxy) limit(listener net.Listener) net.Listener {
	return limited{listener, p.life, make(chan struct{}, maxConnections)}
}

func (l limited) Accept() (net.Conn, error) {
	select {
	case l.open <- struct{}{}:
	case <-l.life.Done():
		return nil, net.ErrClosed
	}
	release := sync.OnceValue(func() bool { <-l.open; return true })
	conn, err := l.Listener.Accept()
	if err != nil {
		release()
		return nil, err
	}
	return &leased{conn.(*net.TCPConn), release}, nil
}
