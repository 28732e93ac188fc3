package turnhall

import (
	"errors"
	"sync"

	"google.golang.org/grpc"
)

// A line is one connection, and how many attempts are using it.
type line struct {
	*grpc.ClientConn
	users int
}

// lines lends out the current connection, and replaces it when it seems dead. gRPC itself would
// go on using a connection whose far end has vanished without a word.
type lines struct {
	dial   func() (*grpc.ClientConn, error)
	closed chan struct{}

	mu      sync.Mutex
	current *line
	open    map[*line]bool
}

func newLines(dial func() (*grpc.ClientConn, error)) *lines {
	return &lines{dial: dial, closed: make(chan struct{}), open: map[*line]bool{}}
}

func (s *lines) borrow() (*line, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.isClosed() {
		return nil, ErrClosed
	}
	if s.current == nil {
		conn, err := s.dial()
		if err != nil {
			return nil, err
		}
		s.current = &line{ClientConn: conn}
		s.open[s.current] = true
	}
	s.current.users++
	return s.current, nil
}

// giveBack ends a loan. A dead line is lent no more, and is closed once its last user is done.
func (s *lines) giveBack(l *line, dead bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	l.users--
	if dead && s.current == l {
		s.current = nil
	}
	if l.users == 0 && l != s.current && s.open[l] {
		delete(s.open, l)
		_ = l.Close() // It fails only if the line is closed already.
	}
}

func (s *lines) close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.isClosed() {
		return nil
	}
	close(s.closed)
	var err error
	for l := range s.open {
		err = errors.Join(err, l.Close())
	}
	clear(s.open)
	return err
}

func (s *lines) isClosed() bool {
	select {
	case <-s.closed:
		return true
	default:
		return false
	}
}
