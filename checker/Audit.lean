import Audit.Command
import Checker
/-! Every build runs this. It is no part of the program. -/

#audit Certify.check_sound
