"""The game kernel and the names that content plugins build on."""

from pvz.game.app.achievement import Achievement
from pvz.game.app.actions import Action, Bindings, Device, Side
from pvz.game.app.application import App
from pvz.game.app.layout import Box, Layout
from pvz.game.app.match import Match
from pvz.game.app.menus import Interlude, MenuEntry, Mode, Option, mode_of
from pvz.game.app.pointers import Contact
from pvz.game.app.scene import watch_world
from pvz.game.app.widget import LevelWidget, Overlay, Point, Screen, Widget
from pvz.game.audio.layers import Noise, Tone, Voice
from pvz.game.audio.score import Section, Track, Tune
from pvz.game.audio.sound import Notes, Sound
from pvz.game.content import Content
from pvz.game.rules.archetypes import Bomb, Lobber, Producer, Shooter
from pvz.game.rules.armour import Armour
from pvz.game.rules.bot import Bot
from pvz.game.rules.bounds import (
    Bounds,
    Cycle,
    EffectId,
    IdOf,
    MowerId,
    ObstacleId,
    Offset,
    Offsets,
    PickupId,
    PlantId,
    Positive,
    ProjectileId,
    Range,
    Span,
    Speeds,
    ZombieId,
)
from pvz.game.rules.cards import Card, CardType
from pvz.game.rules.catalogue import Catalogue
from pvz.game.rules.damage import BLAST, EVERYWHERE, FUME, IN_SIGHT, LOB, SHOT, Damage, Meeting
from pvz.game.rules.entity import FINE, SCREEN_RIGHT, TICKS_PER_SECOND, Entity, Kind, Thing, art_file, fine
from pvz.game.rules.events import Event
from pvz.game.rules.fusion import Fusion
from pvz.game.rules.inputs import Aim, Choose, Click, Collect, Dig, Input, Sow
from pvz.game.rules.level import Column, Level, LevelFile, LevelSeries, Ticks, Whole
from pvz.game.rules.mower import Mower, MowerKind
from pvz.game.rules.obstacle import Obstacle, ObstacleKind
from pvz.game.rules.part import Part
from pvz.game.rules.pickup import Pickup, PickupKind
from pvz.game.rules.plant import Plant, PlantKind
from pvz.game.rules.projectile import CLEARANCE, Lob, Projectile, ProjectileKind, Splash
from pvz.game.rules.rng import Rng
from pvz.game.rules.shop import Ware
from pvz.game.rules.stage import CELL_WIDTH, COLUMNS, Stage, cell_left, column_at
from pvz.game.rules.state import Outcome
from pvz.game.rules.status import Status
from pvz.game.rules.waves import Waves
from pvz.game.rules.world import World
from pvz.game.rules.zombie import Zombie
from pvz.game.rules.zombie_kind import Item, ZombieKind
from pvz.game.scenes import SCREEN, Painter, Scene
from pvz.game.storage import KeptReplay, Playback, PlayerData, Profile, Run, SavedGame
from pvz.game.view.depth import Depth
from pvz.game.view.effects import PARTICLES, Effect
from pvz.game.view.kit import Kit
from pvz.game.view.preload import level_loading
from pvz.game.view.scenery import paint_stage
from pvz.game.words import joined, phrase, plural, verbatim

__all__ = [
    "BLAST",
    "CELL_WIDTH",
    "CLEARANCE",
    "COLUMNS",
    "EVERYWHERE",
    "FINE",
    "FUME",
    "IN_SIGHT",
    "LOB",
    "PARTICLES",
    "SCREEN",
    "SCREEN_RIGHT",
    "SHOT",
    "TICKS_PER_SECOND",
    "Achievement",
    "Action",
    "Aim",
    "App",
    "Armour",
    "Bindings",
    "Bomb",
    "Bot",
    "Bounds",
    "Box",
    "Card",
    "CardType",
    "Catalogue",
    "Choose",
    "Click",
    "Collect",
    "Column",
    "Contact",
    "Content",
    "Cycle",
    "Damage",
    "Depth",
    "Device",
    "Dig",
    "Effect",
    "EffectId",
    "Entity",
    "Event",
    "Fusion",
    "IdOf",
    "Input",
    "Interlude",
    "Item",
    "KeptReplay",
    "Kind",
    "Kit",
    "Layout",
    "Level",
    "LevelFile",
    "LevelSeries",
    "LevelWidget",
    "Lob",
    "Lobber",
    "Match",
    "Meeting",
    "MenuEntry",
    "Mode",
    "Mower",
    "MowerId",
    "MowerKind",
    "Noise",
    "Notes",
    "Obstacle",
    "ObstacleId",
    "ObstacleKind",
    "Offset",
    "Offsets",
    "Option",
    "Outcome",
    "Overlay",
    "Painter",
    "Part",
    "Pickup",
    "PickupId",
    "PickupKind",
    "Plant",
    "PlantId",
    "PlantKind",
    "Playback",
    "PlayerData",
    "Point",
    "Positive",
    "Producer",
    "Profile",
    "Projectile",
    "ProjectileId",
    "ProjectileKind",
    "Range",
    "Rng",
    "Run",
    "SavedGame",
    "Scene",
    "Screen",
    "Section",
    "Shooter",
    "Side",
    "Sound",
    "Sow",
    "Span",
    "Speeds",
    "Splash",
    "Stage",
    "Status",
    "Thing",
    "Ticks",
    "Tone",
    "Track",
    "Tune",
    "Voice",
    "Ware",
    "Waves",
    "Whole",
    "Widget",
    "World",
    "Zombie",
    "ZombieId",
    "ZombieKind",
    "art_file",
    "cell_left",
    "column_at",
    "fine",
    "joined",
    "level_loading",
    "mode_of",
    "paint_stage",
    "phrase",
    "plural",
    "verbatim",
    "watch_world",
]
