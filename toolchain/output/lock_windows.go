package output

import "os"

// openLocked has no lock to offer here, so builds keep no journal.
func openLocked(string) *os.File { return nil }
