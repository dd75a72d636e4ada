from tressette_tui.web.visitors.friend_tables import CountedLine as CountedLine
from tressette_tui.web.visitors.friend_tables import FriendTables

Reception = FriendTables
