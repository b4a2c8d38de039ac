from yolonews.core.environment import option

CONVERSATION_RATE = option("CONVERSATION_RATE", "10/day", "Conversations that one member starts.")
PRIVATE_MESSAGE_RATE = option("PRIVATE_MESSAGE_RATE", "120/hour", "Private messages by one member.")
APPEAL_RATE = option("APPEAL_RATE", "3/day", "Messages to staff by one who is blocked or banned.")
