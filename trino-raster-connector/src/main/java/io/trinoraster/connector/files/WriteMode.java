package io.trinoraster.connector.files;

public enum WriteMode
{
    CREATE, OVERWRITE
}
