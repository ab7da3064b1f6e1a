"""Awards each achievement as it is earned, and announces it."""

from collections.abc import Sequence

from pvz.core import Loading, RenderQueue
from pvz.game import Achievement, App, Event, LevelWidget, Match, Overlay, Profile, phrase, plural
from pvz.game.ui import theme
from pvz.plugins.achievements import secret
from pvz.plugins.achievements.medals import paint_medal
from pvz.plugins.achievements.referee import Referee
from pvz.plugins.achievements.standing import counter_of, is_earned, listed

SECONDS = 4.0  # for which each is shown
REVIEW_SECONDS = 0.5  # between two looks at the profile
WIDTH, HEIGHT = 300, 58


class Herald(Overlay):
    id = "achievement_notice"
    order = 28

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.visible = False
        self._match: Match | None = None
        self._referee: Referee | None = None
        self._judged: Sequence[Event] = ()
        self._next_review = 0.0
        self._waiting: list[tuple[Achievement, Loading]] = []
        self._shown: Achievement | None = None
        self._seconds = 0.0

    def update(self) -> None:
        app, widgets = self.app, self.app.screens[0].widgets
        match = next((each.match for each in widgets if isinstance(each, LevelWidget)), None)
        if profile := app.profile:
            if match is not self._match:
                self._follow(profile, match)
            if match and self._referee and match.events is not self._judged:
                self._judged = match.events
                self._award(profile, self._referee.judge(match.events))
            elif not (match or app.fade) and app.now >= self._next_review:
                self._review(profile)
        self._announce()

    def _unearned(self) -> list[Achievement]:
        return [each for each in listed(self.app) if not is_earned(self.app, each)]

    def _follow(self, profile: Profile, match: Match | None) -> None:
        """Only a game that is saved counts, which no replay is, and only of an installed level."""
        self._match, self._referee = match, None
        if match:
            secret.dress(profile, match)
            if match.run and match.world.content.has_level(match.world.level.id):
                self._referee = Referee(profile, match.world, self._unearned())

    def _review(self, profile: Profile) -> None:
        self._next_review = self.app.now + REVIEW_SECONDS
        reached = {each: each.progress(self.app, profile) for each in self._unearned() if each.progress}
        self._award(profile, [each for each, (come, goal) in reached.items() if come >= goal > 0])

    def _award(self, profile: Profile, achievements: Sequence[Achievement]) -> None:
        for each in achievements:
            if profile.award(counter_of(each), each.coins):
                self._waiting.append((each, self.kit.rehearse(self._paint, each)))

    def _announce(self) -> None:
        app = self.app
        if app.fade:  # its time does not run behind a loading screen
            return
        self._seconds += app.elapsed
        if self._seconds > SECONDS:
            self._shown = None
        if not self._shown and self._waiting and app.load(self._waiting[0][1]):
            self._shown, self._seconds = self._waiting.pop(0)[0], 0
            app.audio.play("achievement")
        self.visible = self._shown is not None
        if self._shown:
            app.wake()
            risen = 1 if app.gentle else theme.pop(min(self._seconds, SECONDS - self._seconds))
            (x, y), zoom = app.layout.point(0, 1), app.layout.zoom
            self.scale = zoom
            self.position = round(x + (WIDTH / 2 + 10) * zoom), round(y + (40 - 82 * risen) * zoom)
            self.paint(self._paint, self._shown)

    def _paint(self, queue: RenderQueue, achievement: Achievement) -> None:
        kit, left, coins = self.kit, 76 - WIDTH / 2, achievement.coins
        paid = plural("Achievement! +{count} coin", "Achievement! +{count} coins", coins)
        heading = paid if coins else phrase("Achievement!")
        theme.paper(queue, kit, WIDTH, HEIGHT, color=(1, 0.93, 0.66, 1))
        theme.label(queue, kit, heading, (left, -13), WIDTH - 88, theme.SMALL, theme.BROWN, 0)
        theme.label(queue, kit, achievement.name, (left, 8), WIDTH - 88, 20, theme.GREEN, 0)
        paint_medal(queue, self.app, achievement, (left - 40, -6))
