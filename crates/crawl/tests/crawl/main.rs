mod campaigns;
mod delve;
mod exploring;
mod noise;
mod resting;
mod retreat;
mod saving;
mod soak;
