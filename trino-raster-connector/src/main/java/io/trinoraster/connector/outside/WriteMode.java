package io.trinoraster.connector.outside;

public enum WriteMode
{
    CREATE, OVERWRITE
}
