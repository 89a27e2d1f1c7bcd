"""Usage: landlock.py <folder> <command>... Runs the command with no right to read the files in the folder."""
import ctypes
import os
import struct
import sys

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
READ_FILE, PATH_BENEATH, SET_NO_NEW_PRIVS = 4, 1, 38

libc = ctypes.CDLL(None)
ruleset = libc.syscall(CREATE_RULESET, struct.pack("Q", READ_FILE), 8, 0)

# Landlock only grants, so grant everything beside the way down to the folder.
hidden = sys.argv[1]
while hidden != "/":
    for entry in os.scandir(os.path.dirname(hidden)):
        if entry.path != hidden:
            try:
                beside = os.open(entry.path, os.O_PATH | os.O_NOFOLLOW)
            except OSError:
                continue
            libc.syscall(ADD_RULE, ruleset, PATH_BENEATH, struct.pack("=Qi", READ_FILE, beside), 0)
            os.close(beside)
    hidden = os.path.dirname(hidden)

libc.prctl(SET_NO_NEW_PRIVS, 1, 0, 0, 0)
if libc.syscall(RESTRICT_SELF, ruleset, 0) != 0:
    sys.exit("Landlock is not available")
os.execvp(sys.argv[2], sys.argv[2:])
