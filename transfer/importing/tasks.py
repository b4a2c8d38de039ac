from accounts.mail.models import Mail
from accounts.models import User
from yolonews.core import languages
from yolonews.core.background import queues


# With the digests, so that thousands of them delay no password reset.
@queues.digests.handles("WelcomeWanted")
def send_welcome(user_id: int) -> None:
    if (user := User.objects.get(user_id)).notice_email:
        with languages.speaking(*user.locale):
            Mail.objects.send_welcome(user)
